- kinds: [ScaledObject.keda.sh, ScaledJob.keda.sh]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: Active, status: "True" }
          - { type: Fallback, status: "False" }
          - { type: Paused, status: "False" }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: queue not found
      status:
        conditions:
          - { type: Ready, status: "False", reason: TriggerError, message: queue not found }
          - { type: Active, status: Unknown }
    - name: idle
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: Active, status: "False", reason: ScalerNotActive }
          - { type: Fallback, status: Unknown }
          - { type: Paused, status: Unknown }
    - name: not polled yet
      is: pending
      says: polled
      status: { conditions: [{ type: Ready, status: "True" }, { type: Active, status: Unknown }] }
    - name: a trigger fails, before its fallback begins
      is: degraded
      says: s0-queue
      spec: { fallback: { replicas: 2 } }
      status:
        externalMetricNames: [s0-queue]
        health: { s0-queue: { status: Failing } }
        conditions: [{ type: Ready, status: "True" }, { type: Active, status: "False" }]
    - name: a trigger that failed has been replaced
      is: ready
      spec: { fallback: { replicas: 2 } }
      status:
        externalMetricNames: [s0-topic]
        health: { s0-queue: { status: Failing } }
        conditions: [{ type: Ready, status: "True" }, { type: Active, status: "False" }]
    - name: one trigger fails
      is: degraded
      status: { conditions: [{ type: Ready, status: Unknown, reason: PartialTriggerError }] }
    - name: falling back
      is: degraded
      status:
        conditions: [{ type: Ready, status: "True" }, { type: Fallback, status: "True", reason: FallbackExists }]
    - name: paused
      is: pending
      says: paused
      status: { conditions: [{ type: Ready, status: "True" }, { type: Paused, status: "True" }] }
    - name: only scaling in is paused
      is: ready
      metadata: { annotations: { autoscaling.keda.sh/paused-scale-in: "true" } }
      status: { conditions: [{ type: Ready, status: "True" }, { type: Paused, status: "True" }] }
    - name: no metrics in 2.20
      is: pending
      status: { conditions: [{ type: Ready, status: "False", reason: HPAMetricsUnavailable }] }
    - name: HPA cannot read a metric
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: HPAActive, status: "False", reason: FailedGetExternalMetric, message: timeout }
    - name: the pods are too new to count
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: HPAActive, status: "False", reason: FailedGetResourceMetric, message: did not receive metrics }
    - name: a metric that has no values
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: HPAActive, status: "False", reason: FailedGetExternalMetric, message: no metrics returned }
- kinds: [CloudEventSource.eventing.keda.sh, ClusterCloudEventSource.eventing.keda.sh]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Active, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status: { conditions: [{ type: Active, status: "False", message: cannot reach the sink }] }
- kinds: [ScaledObject.keda.sh]
  cases:
    - name: paused as asked
      is: ready
      says: paused
      metadata: { annotations: { autoscaling.keda.sh/paused-replicas: "0" } }
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: Active, status: "Unknown" }
          - { type: Paused, status: "True" }

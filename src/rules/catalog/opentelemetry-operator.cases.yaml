- kinds: [OpenTelemetryCollector.opentelemetry.io]
  cases:
    - name: healthy
      is: ready
      spec: { mode: deployment, replicas: 2 }
      status:
        observedGeneration: 2
        version: "0.158.0"
        scale: { replicas: 2, statusReplicas: "2/2" }
        conditions: [{ type: Ready, status: "True", reason: Reconciled, observedGeneration: 2 }]
    - { name: no status yet, is: pending, spec: { mode: deployment, replicas: 2 } }
    - name: stale
      is: pending
      spec: { mode: deployment, replicas: 2 }
      status:
        observedGeneration: 1
        version: "0.158.0"
        scale: { replicas: 2, statusReplicas: "2/2" }
        conditions: [{ type: Ready, status: "True", reason: Reconciled, observedGeneration: 1 }]
    - name: broken
      is: degraded
      says: port is taken
      spec: { mode: deployment, replicas: 2 }
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "False", reason: ReconcileError, message: port is taken, observedGeneration: 2 }
    - name: workload not found yet
      is: pending
      spec: { mode: deployment, replicas: 2 }
      status:
        observedGeneration: 2
        version: "0.158.0"
        conditions: [{ type: Ready, status: "False", reason: StatusUpdateFailed, observedGeneration: 2 }]
    - { name: unmanaged, is: ready, spec: { managementState: unmanaged }, status: { version: "0.158.0" } }
    - { name: sidecar, is: ready, spec: { mode: sidecar, replicas: 1 }, status: { version: "0.158.0", scale: {} } }
    - { name: sidecar not seen yet, is: pending, spec: { mode: sidecar } }
    - name: pods starting
      is: pending
      spec: { mode: deployment, replicas: 2 }
      status:
        observedGeneration: 2
        version: "0.158.0"
        scale: { statusReplicas: "1/2" }
        conditions: [{ type: Ready, status: "True", reason: Reconciled, observedGeneration: 2 }]
    - name: no pods yet
      is: pending
      spec: { mode: deployment, replicas: 2 }
      status:
        observedGeneration: 2
        version: "0.158.0"
        scale: { statusReplicas: "0/0" }
        conditions: [{ type: Ready, status: "True", reason: Reconciled, observedGeneration: 2 }]
    - name: scaled to zero
      is: ready
      spec: { mode: deployment, replicas: 0 }
      status: { version: "0.158.0", scale: { statusReplicas: "0/0" } }
    - name: new DaemonSet
      is: pending
      spec: { mode: daemonset }
      status: { version: "0.158.0", scale: { statusReplicas: "0/0" } }
    - name: DaemonSet
      is: ready
      spec: { mode: daemonset }
      status: { version: "0.158.0", scale: { statusReplicas: "5/5" } }
    - name: DaemonSet of an older release
      is: ready
      spec: { mode: daemonset }
      status: { version: "0.90.0", scale: {} }
- kinds: [ClusterObservability.opentelemetry.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        phase: Ready
        conditions: [{ type: Configured, status: "True" }, { type: Ready, status: "True" }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        phase: Ready
        conditions: [{ type: Configured, status: "True" }, { type: Ready, status: "True" }]
    - name: broken
      is: degraded
      status: { observedGeneration: 2, phase: Conflicted, conditions: [{ type: Conflicted, status: "True" }] }
    - name: starting
      is: pending
      status: { observedGeneration: 2, phase: Pending, conditions: [{ type: Ready, status: "False" }] }

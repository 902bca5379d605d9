- kinds:
    - Prometheus.monitoring.coreos.com
    - PrometheusAgent.monitoring.coreos.com
    - Alertmanager.monitoring.coreos.com
    - ThanosRuler.monitoring.coreos.com
  cases:
    - name: healthy
      is: ready
      status:
        replicas: 2
        updatedReplicas: 2
        availableReplicas: 2
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: Reconciled, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: Available, status: "True", observedGeneration: 1 }
          - { type: Reconciled, status: "True", observedGeneration: 1 }
    - name: broken
      is: degraded
      says: secret not found
      status:
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - type: Reconciled
            status: "False"
            reason: ReconciliationFailed
            message: secret not found
            observedGeneration: 2
    - name: starting
      is: pending
      status:
        conditions:
          - { type: Available, status: Degraded, reason: SomePodsNotReady, observedGeneration: 2 }
          - { type: Reconciled, status: "True", observedGeneration: 2 }
    - name: its StatefulSet is being replaced
      is: pending
      status:
        replicas: 0
        updatedReplicas: 0
        availableReplicas: 0
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: Reconciled, status: "True", observedGeneration: 2 }
    - name: rolling
      is: pending
      status:
        replicas: 2
        updatedReplicas: 1
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: Reconciled, status: "True", observedGeneration: 2 }
    - name: paused
      is: ready
      says: paused
      spec: { paused: true }
      status:
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: Reconciled, status: "True", observedGeneration: 2 }
    - { name: only Available, is: ready, status: { conditions: [{ type: Available, status: "True" }] } }
    - name: DaemonSet mode
      is: ready
      spec: { mode: DaemonSet }
      status:
        conditions:
          - { type: Available, status: "False", reason: StatefulSetNotFound, observedGeneration: 2 }
          - { type: Reconciled, status: "True", observedGeneration: 2 }
- kinds:
    - ServiceMonitor.monitoring.coreos.com
    - PodMonitor.monitoring.coreos.com
    - Probe.monitoring.coreos.com
    - ScrapeConfig.monitoring.coreos.com
    - PrometheusRule.monitoring.coreos.com
    - AlertmanagerConfig.monitoring.coreos.com
  cases:
    - name: healthy
      is: ready
      status:
        bindings:
          - resource: prometheuses
            namespace: monitoring
            name: main
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
    - { name: no status yet, is: ready }
    - name: stale
      is: pending
      status:
        bindings:
          - resource: prometheuses
            namespace: monitoring
            name: main
            conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }]
    - name: broken
      is: degraded
      says: bad relabeling
      status:
        bindings:
          - resource: prometheuses
            namespace: monitoring
            name: main
            conditions:
              - type: Accepted
                status: "False"
                reason: InvalidConfiguration
                message: bad relabeling
                observedGeneration: 2

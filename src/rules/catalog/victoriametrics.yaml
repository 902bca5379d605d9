kind: ReadinessRules
project: VictoriaMetrics Operator
readAt: v0.74.1
sources:
  - VictoriaMetrics/operator v0.74.1, api/operator/v1beta1/vmextra_types.go, internal/controller/operator/controllers.go
    and internal/controller/operator/factory/reconcile/status.go
  - VictoriaMetrics/operator v0.42.0, v0.48.0 and v0.50.0, the status types in the v1beta1 API
rules:
  # Workloads and configuration objects share one status.
  - kinds: [_.operator.victoriametrics.com]
    detail: status.?reason.orValue(status.?lastSyncError.orValue(''))
    steps:
      - ready: spec.paused && status.updateStatus == 'paused'
        message: it is paused, as its spec asks
      - pending: spec.paused
      - degraded: status.updateStatus == 'failed'
      # A configuration object is operational as long as one of the workloads that select it accepts it.
      - each: status.conditions
        degraded: item.type.endsWith('.victoriametrics.com/Applied') && status.isFalse(item.type)
      - pending: status.updateStatus == 'ignored'
        message: no workload selects it
      - pending: status.updateStatus != 'operational'
      - ready: status.updateStatus == 'operational'
      # Older releases have another name for updateStatus, depending on the kind.
      - degraded: status.clusterStatus == 'failed' || status.singleStatus == 'failed' || status.status == 'failed'
      - ready: >-
          status.clusterStatus == 'operational' || status.singleStatus == 'operational' ||
          status.status == 'operational'

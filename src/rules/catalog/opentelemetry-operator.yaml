kind: ReadinessRules
project: OpenTelemetry Operator
readAt: v0.158.0
sources:
  - open-telemetry/opentelemetry-operator v0.158.0, the status types in apis/{v1alpha1,v1beta1},
    internal/status/collector/collector.go and internal/status/*/handle.go
  - open-telemetry/opentelemetry-operator v0.90.0, internal/status/collector/collector.go
rules:
  # Ready only says that the workload was written, and older releases have no conditions, so the pod counts decide.
  - kinds: [OpenTelemetryCollector.opentelemetry.io]
    note: "spec.managementState == 'unmanaged' ? 'it is unmanaged' : ''"
    steps:
      - degraded: status.isFalse('Ready') && status.reason('Ready') == 'ReconcileError'
      - pending: status.isFalse('Ready')
      # A sidecar has no pods of its own.
      - ready: spec.mode == 'sidecar' && (has(status.version) || status.isTrue('Ready'))
      # statusReplicas is the ready pods and all pods, as in 2/3.
      - pending: status.scale.statusReplicas.split('/')[0] != status.scale.statusReplicas.split('/')[1]
        message: not all pods are ready
      - pending: >-
          int(status.scale.statusReplicas.split('/')[0]) <
          (spec.?mode.orValue('') == 'daemonset' ? 1 : spec.?replicas.orValue(1))
        message: not all pods have been created
      # Older releases give no counts for a DaemonSet.
      - ready: has(status.scale.statusReplicas) || has(status.version) || status.isTrue('Ready')
  - kinds: [ClusterObservability.opentelemetry.io]
    detail: status.message
    steps:
      - degraded: status.phase == 'Conflicted' || status.isTrue('Conflicted')
      - pending: status.isFalse('Ready')
      - ready: status.phase == 'Ready'
# These get at most a note about versions, and often no status at all.
withoutStatus: [Instrumentation.opentelemetry.io, OpAMPBridge.opentelemetry.io, TargetAllocator.opentelemetry.io]

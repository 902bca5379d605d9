kind: ReadinessRules
project: Istio
readAt: b8f8791
sources:
  - istio/api b8f8791d9, kubernetes/customresourcedefinitions.gen.yaml and analysis/v1alpha1/message.proto
  - istio/api 1.22.0, operator/v1alpha1/operator.proto
  - istio/istio 86c9f01fd73, pkg/config/analysis/{diag,incluster}/, pilot/pkg/model/service.go and the ambient registry
  - istio/istio 1.22.0, operator/pkg/helmreconciler/reconciler.go and pilot/pkg/status/distribution/state.go
rules:
  # These get a status only from features that are off by default, such as analysis and ambient mode.
  - kinds: [_.networking.istio.io, _.security.istio.io, _.telemetry.istio.io, _.extensions.istio.io]
    owns: []
    # The analyzer writes a generation only when it has something to report or to withdraw.
    ignoreGeneration: true
    steps:
      - each: status.validationMessages
        degraded: string(item.level).upperAscii() in ['ERROR', '3']
        message: analysis reports ${item.?type.?code.orValue(item.?code.orValue('an error'))}
      - pending: status.isFalse('Reconciled') || status.isFalse('Healthy')
      - pending: status.reason('istio.io/WaypointBound') == 'WaypointIsNotReady'
      - degraded: status.isFalse('istio.io/WaypointBound')
      # A waypoint counts as found only once it has an address.
      - pending: status.reason('WaypointAccepted') in ['TargetNotFound', 'AncestorNotBound']
      - degraded: status.isFalse('WaypointAccepted') || status.reason('WaypointAccepted') == 'PartiallyInvalid'
      # Sidecars and gateways still enforce a policy that ztunnel does not support.
      - degraded: status.isFalse('ZtunnelAccepted') && status.reason('ZtunnelAccepted') != 'UnsupportedValue'
      - ready: "true"
        message: it reports no trouble

  - kinds: [IstioOperator.install.istio.io]
    detail: status.message
    steps:
      - ready: metadata.annotations['install.istio.io/ignoreReconcile'] == 'true'
        message: the operator is told to ignore it
      # The status is a protobuf enum, which may be written as its name or its number.
      - each: status.componentStatus
        degraded: string(item.status) in ['ERROR', '4']
        message: "a component failed: ${item.?error.orValue('no reason given')}"
      - degraded: string(status.status) in ['ERROR', '4', 'ACTION_REQUIRED', '5']
      - ready: string(status.status) in ['HEALTHY', '3']

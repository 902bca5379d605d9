kind: ReadinessRules
project: Envoy Gateway
readAt: d32f282, near v1.9
sources:
  - envoyproxy/gateway d32f282942 (v1.9), the CRDs, api/v1alpha1 and internal/gatewayapi/status/
rules:
  - kinds:
      - BackendTrafficPolicy.gateway.envoyproxy.io
      - ClientTrafficPolicy.gateway.envoyproxy.io
      - EnvoyExtensionPolicy.gateway.envoyproxy.io
      - EnvoyPatchPolicy.gateway.envoyproxy.io
      - SecurityPolicy.gateway.envoyproxy.io
    steps:
      # Overridden, Merged and Warning are remarks about a policy that is in effect.
      - each: status.ancestors
        degraded: item.isFalse('Accepted') || item.isFalse('Programmed')
        message: ancestor ${item.ancestorRef.name}
      - each: status.ancestors
        pending: "!item.isTrue('Accepted') || object.kind == 'EnvoyPatchPolicy' && !item.isTrue('Programmed')"
        message: ancestor ${item.ancestorRef.name}
      - ready: size(status.ancestors) > 0
        message: every ancestor has accepted it
      - pending: "true"
        message: no Gateway has reported on it, as when its target does not exist
  - kinds: [EnvoyProxy.gateway.envoyproxy.io]
    steps:
      - each: status.ancestors
        degraded: item.isFalse('Accepted')
        message: ancestor ${item.ancestorRef.name}
      - each: status.ancestors
        pending: "!item.isTrue('Accepted')"
        message: ancestor ${item.ancestorRef.name}
      # It gets a status only once something refers to it, and in older releases never.
      - ready: "true"
        message: it reports no trouble
  - kinds: [Backend.gateway.envoyproxy.io]
    steps:
      # A refusal is written with its type and its reason swapped, as Invalid False.
      - ready: status.isTrue('Accepted') && !status.isFalse('Invalid')
      - degraded: status.isFalse('Invalid') || status.isFalse('Accepted')
withoutStatus: [HTTPRouteFilter.gateway.envoyproxy.io]

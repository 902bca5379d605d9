kind: ReadinessRules
project: Tailscale
readAt: de9ec7e, near v1.103
sources:
  - tailscale/tailscale de9ec7ee2 (v1.103), the CRDs, k8s-operator/apis/ and the conditions set in cmd/k8s-operator/
byConvention:
  - Connector.tailscale.com
  - DNSConfig.tailscale.com
  - PeerRelay.tailscale.com
  - ProxyClass.tailscale.com
  - ProxyGroup.tailscale.com
  - Recorder.tailscale.com
  - Tailnet.tailscale.com
# Its type has conditions, but no controller sets them.
withoutStatus: [ProxyGroupPolicy.tailscale.com]

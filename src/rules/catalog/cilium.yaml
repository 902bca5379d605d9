kind: ReadinessRules
project: Cilium
readAt: 00b34c0
sources:
  - cilium/cilium 00b34c01e3, pkg/k8s/apis/cilium.io/v2/cnp_types.go, and 18d2912fb6, operator/pkg/networkpolicy/cell.go
  - cilium/cilium 026740195c, operator/pkg/lbipam/lbipam.go
  - cilium/cilium 0d505231bc, pkg/k8s/apis/cilium.io/v2/bgp_cluster_types.go, and 3b84ddf3ac, the L2 announcement types
rules:
  - kinds: [CiliumNetworkPolicy.cilium.io, CiliumClusterwideNetworkPolicy.cilium.io]
    owns: []
    steps:
      - degraded: status.isFalse('Valid')
      - each: status.derivativePolicies
        degraded: item.error != ''
      # Validation is optional, and older releases have none, so a policy that works may have no status.
      - ready: "true"
        message: it reports no trouble
  - kinds: [CiliumLoadBalancerIPPool.cilium.io]
    owns: []
    steps:
      # The other conditions are always Unknown: they only carry counts of addresses. Older releases have other names.
      - degraded: status.isTrue('cilium.io/PoolConflict') || status.isTrue('io.cilium/conflict')
      - ready: size(status.conditions) > 0
        message: it has no conflict
  # Each of their conditions names a mistake, such as a missing Secret or a bad selector.
  - kinds: [CiliumBGPClusterConfig.cilium.io, CiliumBGPPeerConfig.cilium.io, CiliumL2AnnouncementPolicy.cilium.io]
    owns: []
    steps:
      # Its nodes may be still to come.
      - pending: status.isTrue('cilium.io/NoMatchingNode')
      - each: status.conditions
        degraded: status.isTrue(item.type)
      - ready: "true"
        message: it reports no trouble
withoutStatus:
  - CiliumBGPAdvertisement.cilium.io
  - CiliumBGPNodeConfigOverride.cilium.io
  - CiliumBGPPeeringPolicy.cilium.io
  - CiliumCIDRGroup.cilium.io
  - CiliumClusterwideEnvoyConfig.cilium.io
  - CiliumEgressGatewayPolicy.cilium.io
  - CiliumEnvoyConfig.cilium.io
  - CiliumLocalRedirectPolicy.cilium.io
  - CiliumNodeConfig.cilium.io
  - CiliumPodIPPool.cilium.io
  # These are the agents' records of pods and nodes, which report for themselves.
  - CiliumEndpoint.cilium.io
  - CiliumEndpointSlice.cilium.io
  - CiliumIdentity.cilium.io
  - CiliumNode.cilium.io

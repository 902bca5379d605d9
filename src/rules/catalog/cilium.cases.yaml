- kinds: [CiliumNetworkPolicy.cilium.io, CiliumClusterwideNetworkPolicy.cilium.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Valid, status: "True" }] } }
    - { name: no status yet, is: ready }
    - name: broken
      is: degraded
      says: bad port
      status: { conditions: [{ type: Valid, status: "False", message: bad port }] }
    - name: a derived policy fails
      is: degraded
      says: no group
      status: { derivativePolicies: { a: { error: no group } } }
- kinds: [CiliumLoadBalancerIPPool.cilium.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: cilium.io/PoolConflict, status: "False", reason: resolved, observedGeneration: 2 }
          - { type: cilium.io/IPsAvailable, status: Unknown, reason: noreason, message: "12", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: cilium.io/PoolConflict, status: "False", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: overlaps
      status:
        conditions:
          - type: cilium.io/PoolConflict
            status: "True"
            reason: cidr_overlap
            message: overlaps
            observedGeneration: 2
- kinds: [CiliumBGPClusterConfig.cilium.io, CiliumBGPPeerConfig.cilium.io, CiliumL2AnnouncementPolicy.cilium.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: cilium.io/MissingAuthSecret, status: "False", observedGeneration: 2 }] }
    - { name: no status yet, is: ready }
    - name: stale
      is: pending
      status: { conditions: [{ type: cilium.io/MissingAuthSecret, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: no Secret
      status:
        conditions: [{ type: cilium.io/MissingAuthSecret, status: "True", message: no Secret, observedGeneration: 2 }]
    - name: no node yet
      is: pending
      status: { conditions: [{ type: cilium.io/NoMatchingNode, status: "True", observedGeneration: 2 }] }

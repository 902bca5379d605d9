- kinds:
    - BackendTrafficPolicy.gateway.envoyproxy.io
    - ClientTrafficPolicy.gateway.envoyproxy.io
    - EnvoyExtensionPolicy.gateway.envoyproxy.io
    - SecurityPolicy.gateway.envoyproxy.io
  cases:
    - name: healthy
      is: ready
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Overridden, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        ancestors:
          - { ancestorRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: no such Secret
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "False", reason: Invalid, message: no such Secret, observedGeneration: 2 }
- kinds: [EnvoyPatchPolicy.gateway.envoyproxy.io]
  cases:
    - name: healthy
      is: ready
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Programmed, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        ancestors:
          - { ancestorRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: no such Secret
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "False", reason: Invalid, message: no such Secret, observedGeneration: 2 }
    - name: not applied yet
      is: pending
      status:
        ancestors:
          - { ancestorRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }] }
    - name: does not apply
      is: degraded
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Programmed, status: "False", reason: ResourceNotFound, observedGeneration: 2 }
- kinds: [EnvoyProxy.gateway.envoyproxy.io]
  cases:
    - name: healthy
      is: ready
      status:
        ancestors:
          - { ancestorRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }] }
    - { name: no status yet, is: ready }
    - name: stale
      is: pending
      status:
        ancestors:
          - { ancestorRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: no such Secret
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "False", reason: Invalid, message: no such Secret, observedGeneration: 2 }
- kinds: [Backend.gateway.envoyproxy.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Accepted, status: "True", reason: Accepted, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      status: { conditions: [{ type: Invalid, status: "False", reason: Accepted, observedGeneration: 2 }] }

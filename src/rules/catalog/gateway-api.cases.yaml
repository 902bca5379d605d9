- kinds: [GatewayClass.gateway.networking.k8s.io, XMesh.gateway.networking.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: SupportedVersion, status: "False", observedGeneration: 2 }
    - name: no status yet
      is: pending
      status: { conditions: [{ type: Accepted, status: Unknown, reason: Pending }] }
    - { name: stale, is: pending, status: { conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: Accepted
            status: "False"
            reason: InvalidParameters
            message: no such config
            observedGeneration: 2
- kinds:
    - Gateway.gateway.networking.k8s.io
    - ListenerSet.gateway.networking.k8s.io
    - XListenerSet.gateway.networking.x-k8s.io
  cases:
    - name: healthy
      is: ready
      status:
        listeners:
          - name: https
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Programmed, status: "True", observedGeneration: 2 }
              - { type: ResolvedRefs, status: "True", observedGeneration: 2 }
              - { type: Conflicted, status: "False", observedGeneration: 2 }
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: no status yet
      is: pending
      status:
        conditions:
          - { type: Accepted, status: Unknown, reason: Pending }
          - { type: Programmed, status: Unknown, reason: Pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 1 }
          - { type: Programmed, status: "True", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: Accepted
            status: "False"
            reason: InvalidParameters
            message: no such config
            observedGeneration: 2
          - { type: Programmed, status: "False", reason: Invalid, observedGeneration: 2 }
    - name: certificate missing
      is: pending
      says: listener https
      status:
        listeners:
          - name: https
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Programmed, status: "False", reason: Invalid, observedGeneration: 2 }
              - type: ResolvedRefs
                status: "False"
                reason: InvalidCertificateRef
                message: secret tls not found
                observedGeneration: 2
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: conflict
      is: degraded
      says: listener https
      status:
        listeners:
          - name: https
            conditions: [{ type: Conflicted, status: "True", reason: HostnameConflict, observedGeneration: 2 }]
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: reference not allowed
      is: degraded
      says: listener https
      status:
        listeners:
          - name: https
            conditions: [{ type: ResolvedRefs, status: "False", reason: RefNotPermitted, observedGeneration: 2 }]
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: client certificate missing
      is: degraded
      status:
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
          - { type: ResolvedRefs, status: "False", reason: InvalidClientCertificateRef, observedGeneration: 2 }
    - name: address taken
      is: degraded
      status:
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "False", reason: AddressNotUsable, observedGeneration: 2 }
    - name: no address yet
      is: pending
      status:
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "False", reason: AddressNotAssigned, observedGeneration: 2 }
    - name: not accepted yet
      is: pending
      status:
        conditions:
          - { type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: listener not programmed
      is: pending
      says: listener https
      status:
        listeners:
          - { name: https, conditions: [{ type: Programmed, status: "False", reason: Pending, observedGeneration: 2 }] }
        conditions:
          - { type: Accepted, status: "True", observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: a listener was dropped
      is: pending
      status:
        conditions:
          - { type: Accepted, status: "True", reason: ListenersNotValid, observedGeneration: 2 }
          - { type: Programmed, status: "True", observedGeneration: 2 }
    - name: earlier API
      is: ready
      status:
        listeners:
          - name: https
            conditions:
              - { type: Ready, status: "True", observedGeneration: 2 }
              - { type: Detached, status: "False", observedGeneration: 2 }
        conditions:
          - { type: Scheduled, status: "True", observedGeneration: 2 }
          - { type: Ready, status: "True", observedGeneration: 2 }
    - name: earlier API and listener not ready
      is: pending
      status:
        listeners:
          - { name: https, conditions: [{ type: Ready, status: "False", reason: Pending, observedGeneration: 2 }] }
        conditions:
          - { type: Scheduled, status: "True", observedGeneration: 2 }
          - { type: Ready, status: "True", observedGeneration: 2 }
- kinds:
    - HTTPRoute.gateway.networking.k8s.io
    - GRPCRoute.gateway.networking.k8s.io
    - TLSRoute.gateway.networking.k8s.io
    - TCPRoute.gateway.networking.k8s.io
    - UDPRoute.gateway.networking.k8s.io
  cases:
    - name: healthy
      is: ready
      spec: { parentRefs: [{ name: edge }] }
      metadata: { namespace: shop }
      status:
        parents:
          - parentRef: { name: edge, namespace: shop }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: ResolvedRefs, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending, spec: { parentRefs: [{ name: edge }] } }
    - name: stale
      is: pending
      spec: { parentRefs: [{ name: edge }] }
      status:
        parents:
          - { parentRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: service web not found
      spec: { parentRefs: [{ name: edge }] }
      status:
        parents:
          - parentRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - type: ResolvedRefs
                status: "False"
                reason: BackendNotFound
                message: service web not found
                observedGeneration: 2
    - name: one parent refuses
      is: degraded
      says: inner
      spec: { parentRefs: [{ name: edge }, { name: inner }] }
      status:
        parents:
          - { parentRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }] }
          - parentRef: { name: inner }
            conditions: [{ type: Accepted, status: "False", reason: NotAllowedByListeners, observedGeneration: 2 }]
    - name: one parent is silent
      is: pending
      says: inner
      spec: { parentRefs: [{ name: edge }, { name: inner }] }
      status:
        parents:
          - { parentRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }] }
    - name: one listener is silent
      is: pending
      spec: { parentRefs: [{ name: edge, sectionName: http }, { name: edge, sectionName: https }] }
      status:
        parents:
          - parentRef: { name: edge, sectionName: http }
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
    - name: a former parent left its entry
      is: ready
      spec: { parentRefs: [{ name: edge }] }
      status:
        parents:
          - { parentRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }] }
          - parentRef: { name: old }
            conditions: [{ type: Accepted, status: "False", reason: NoMatchingParent, observedGeneration: 1 }]
    - name: undecided
      is: pending
      spec: { parentRefs: [{ name: edge }] }
      status:
        parents:
          - parentRef: { name: edge }
            conditions: [{ type: Accepted, status: Unknown, reason: Pending, observedGeneration: 2 }]
    - { name: no parents, is: ready }
    - name: accepted but not programmed yet
      is: pending
      says: Programmed is Unknown
      status:
        parents:
          - parentRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Programmed, status: Unknown, observedGeneration: 2 }
    - name: accepted but not reconciled
      is: pending
      says: quota exceeded
      status:
        parents:
          - parentRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: Reconciled, status: "False", message: quota exceeded, observedGeneration: 2 }
- kinds:
    - BackendTLSPolicy.gateway.networking.k8s.io
    - BackendLBPolicy.gateway.networking.k8s.io
    - XBackendTrafficPolicy.gateway.networking.x-k8s.io
  cases:
    - name: healthy
      is: ready
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions:
              - { type: Accepted, status: "True", observedGeneration: 2 }
              - { type: ResolvedRefs, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        ancestors:
          - { ancestorRef: { name: edge }, conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      says: edge
      status:
        ancestors:
          - ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "False", reason: Conflicted, observedGeneration: 2 }]
- kinds: [BackendTLSPolicy.gateway.networking.k8s.io]
  cases:
    - name: a second controller cannot find the target
      is: ready
      status:
        ancestors:
          - controllerName: example.com/a
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
          - controllerName: example.com/b
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "False", reason: TargetNotFound, observedGeneration: 2 }]
    - name: its own controller cannot find one target
      is: degraded
      status:
        ancestors:
          - controllerName: example.com/a
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
          - controllerName: example.com/a
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "False", reason: TargetNotFound, observedGeneration: 2 }]
    - name: no controller can find the target
      is: degraded
      status:
        ancestors:
          - controllerName: example.com/a
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "False", reason: TargetNotFound, observedGeneration: 2 }]
          - controllerName: example.com/b
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "False", reason: TargetNotFound, observedGeneration: 2 }]
    - name: a second controller finds it invalid
      is: degraded
      status:
        ancestors:
          - controllerName: example.com/a
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
          - controllerName: example.com/b
            ancestorRef: { name: edge }
            conditions: [{ type: Accepted, status: "False", reason: Invalid, observedGeneration: 2 }]
- kinds: [HTTPRoute.gateway.networking.k8s.io]
  cases:
    - name: a former parent has left its refusal behind
      is: ready
      spec: { parentRefs: [{ name: edge }] }
      status:
        parents:
          - parentRef: { name: old }
            conditions: [{ type: Accepted, status: "False", observedGeneration: 1 }]
          - parentRef: { name: edge }
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
    - name: waits for a default Gateway
      is: pending
      spec: { useDefaultGateways: All }

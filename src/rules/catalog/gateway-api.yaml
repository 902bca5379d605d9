kind: ReadinessRules
project: Gateway API
readAt: "4564255"
sources:
  - kubernetes-sigs/gateway-api 4564255ac, apis/v1/{gateway,gatewayclass,listenerset,shared,policy}_types.go
  - kubernetes-sigs/gateway-api 4564255ac, the status types under apis/v1alpha2 and apisx/v1alpha1
  - kubernetes-sigs/gateway-api v1.2.0, apis/v1alpha2/backendlbpolicy_types.go
  - Kong/kubernetes-ingress-controller, issue 3343, for the Programmed condition of a route
rules:
  - kinds: [GatewayClass.gateway.networking.k8s.io, XMesh.gateway.networking.x-k8s.io]
    steps:
      - degraded: status.isFalse('Accepted') && !(status.reason('Accepted') in ['Pending', 'Waiting'])
      # SupportedVersion may be False on a class that works.
      - ready: status.isTrue('Accepted')
  - kinds:
      - Gateway.gateway.networking.k8s.io
      - ListenerSet.gateway.networking.k8s.io
      - XListenerSet.gateway.networking.x-k8s.io
    steps:
      # A Gateway can be Accepted and Programmed while some of its listeners do not work.
      - each: status.listeners
        degraded: item.isTrue('Conflicted') || item.isTrue('Detached')
        message: listener ${item.name}
      - each: status.listeners
        degraded: >-
          item.isFalse('ResolvedRefs') ? item.reason('ResolvedRefs') != 'InvalidCertificateRef' :
          item.isFalse('Accepted') && item.reason('Accepted') != 'Pending'
        message: listener ${item.name}
      # A certificate is often requested only once the Gateway exists, and can take minutes to be issued.
      - each: status.listeners
        pending: item.isFalse('ResolvedRefs')
        message: listener ${item.name}
      - degraded: status.isFalse('Accepted') && !(status.reason('Accepted') in ['Pending', 'NotReconciled'])
      - degraded: status.isFalse('ResolvedRefs')
      # The other reasons, such as AddressNotAssigned and NoResources, are normal while a load balancer is being made.
      - degraded: status.isFalse('Programmed') && status.reason('Programmed') in ['Invalid', 'AddressNotUsable']
      - pending: status.hasCondition('Programmed') && !status.isTrue('Programmed')
      - pending: status.hasCondition('Accepted') && !status.isTrue('Accepted')
      - each: status.listeners
        pending: item.hasCondition('Programmed') && !item.isTrue('Programmed')
        message: listener ${item.name}
      # Ready is what earlier versions of the API had in place of Programmed.
      - each: status.listeners
        pending: item.isFalse('Ready') && !item.isTrue('Programmed')
        message: listener ${item.name}
      - pending: status.reason('Accepted') == 'ListenersNotValid'
      - ready: status.isTrue('Programmed') || status.isTrue('Ready')
  - kinds:
      - HTTPRoute.gateway.networking.k8s.io
      - GRPCRoute.gateway.networking.k8s.io
      - TLSRoute.gateway.networking.k8s.io
      - TCPRoute.gateway.networking.k8s.io
      - UDPRoute.gateway.networking.k8s.io
    owns: []
    steps:
      # The entry of a parent that has left the spec may stay for good, at its old generation.
      - each: &parents >-
          status.parents.filter(p,
          p.conditions.exists(c, c.?observedGeneration.orValue(metadata.generation) == metadata.generation))
        degraded: item.isFalse('Accepted') && item.reason('Accepted') != 'Pending'
        message: parent ${item.parentRef.name}
      - each: *parents
        degraded: item.isFalse('ResolvedRefs') || item.isTrue('PartiallyInvalid')
        message: parent ${item.parentRef.name}
      # Kong adds Programmed and GKE adds Reconciled, to say whether the accepted route is in effect.
      - each: *parents
        pending: "['Accepted', 'Programmed', 'Reconciled'].exists(t, item.hasCondition(t) && !item.isTrue(t))"
        message: parent ${item.parentRef.name}
      # A parent that does not exist writes no entry, so the spec's list is the one to go through.
      - each: spec.parentRefs
        pending: >-
          !status.?parents.orValue([]).exists(p, p.parentRef.name == item.name &&
          p.parentRef.?namespace.orValue(metadata.?namespace.orValue('')) ==
          item.?namespace.orValue(metadata.?namespace.orValue('')) &&
          ['kind', 'sectionName', 'port'].all(k, !(k in item) || !(k in p.parentRef) || item[k] == p.parentRef[k]) &&
          p.isTrue('Accepted'))
        message: parent ${item.name}${'/' + item.sectionName} has not accepted the present spec
      - ready: status.parents.exists(p, p.isTrue('Accepted'))
      - ready: size(spec.?parentRefs.orValue([])) == 0 && spec.?useDefaultGateways.orValue('None') == 'None'
        message: it names no parent, so nothing will report on it
      - pending: "true"
        message: no parent has accepted it
  - kinds:
      - BackendTLSPolicy.gateway.networking.k8s.io
      - BackendLBPolicy.gateway.networking.k8s.io
      - XBackendTrafficPolicy.gateway.networking.x-k8s.io
    owns: []
    steps:
      # Every controller reports on a policy, and one that does not serve the target cannot find it.
      - each: &ancestors >-
          status.ancestors.filter(a, !(a.conditions.exists(c, c.?reason.orValue('') == 'TargetNotFound') &&
          status.ancestors.exists(b, b.controllerName != a.controllerName && b.isTrue('Accepted'))))
        degraded: item.isFalse('Accepted') && item.reason('Accepted') != 'Pending' || item.isFalse('ResolvedRefs')
        message: ancestor ${item.ancestorRef.name}
      - each: *ancestors
        pending: "!item.isTrue('Accepted')"
        message: ancestor ${item.ancestorRef.name}
      - ready: size(status.ancestors) > 0
        message: it is accepted
      - pending: "true"
        message: no Gateway has reported on it
withoutStatus: [ReferenceGrant.gateway.networking.k8s.io]

kind: ReadinessRules
project: AWS Load Balancer Controller
readAt: 225f445
sources:
  - kubernetes-sigs/aws-load-balancer-controller 225f44568, config/crd/ and pkg/status/aga/status_updater.go
  - kubernetes-sigs/aws-load-balancer-controller 225f44568, controllers/elbv2/targetgroupbinding_controller.go
  - kubernetes-sigs/aws-load-balancer-controller 225f44568, controllers/gateway/listenerrule_configuration_controller.go
rules:
  - kinds: [TargetGroupBinding.elbv2.k8s.aws]
    steps:
      - degraded: status.isFalse('Ready')
      # A missing Service counts as one with no targets.
      - pending: isAbsent('Service', spec.serviceRef.name)
        message: its Service ${spec.serviceRef.name} does not exist
      # The generation is recorded once the targets are registered, and Ready is never set to True.
      - ready: has(status.observedGeneration)

  - kinds: [ListenerRuleConfiguration.gateway.k8s.aws]
    detail: status.message
    steps:
      - degraded: has(status.observedGeneration) && !status.accepted
      - ready: status.accepted

  - kinds: [GlobalAccelerator.aga.k8s.aws]
    steps:
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')
withoutStatus:
  - IngressClassParams.elbv2.k8s.aws
  - ALBTargetControlConfig.elbv2.k8s.aws
  - LoadBalancerConfiguration.gateway.k8s.aws
  - TargetGroupConfiguration.gateway.k8s.aws

kind: ReadinessRules
project: Karpenter
readAt: "2266468"
sources:
  - kubernetes-sigs/karpenter 226646810, pkg/apis/ and pkg/controllers/{nodepool,nodeoverlay,nodeclaim/lifecycle}/
  - kubernetes-sigs/karpenter v0.37.0, pkg/apis/crds/
  - kubernetes-sigs/karpenter v0.31.0, pkg/apis/v1alpha5/provisioner_status.go and its uses under pkg/controllers/
  - aws/karpenter-provider-aws 1d927085d, pkg/controllers/nodeclass/
  - aws/karpenter-provider-aws v0.31.0, v0.36.0 and v0.37.0, pkg/apis/crds/
rules:
  - kinds: [NodePool.karpenter.sh]
    owns: []
    steps:
      - pending: status.reason('NodeClassReady') == 'NodeClassReadinessUnknown'
      - degraded: status.isFalse('ValidationSucceeded') || status.isFalse('NodeClassReady') || status.isFalse('Ready')
      # This is no part of Ready, and is Unknown until the pool has launched a node.
      - degraded: status.isFalse('NodeRegistrationHealthy')
      - ready: status.isTrue('Ready')
      # v1beta1, whose nodeClassRef has no group, has no conditions.
      - ready: "!has(status.conditions) && !has(spec.template.spec.nodeClassRef.group)"
        message: a v1beta1 pool has no status to wait for

  - kinds: [NodeClaim.karpenter.sh]
    owns: []
    steps:
      - degraded: status.isFalse('Launched') || status.reason('Launched') == 'LaunchFailed'
      - degraded: status.reason('Registered') == 'MultipleNodesFound'
      - ready: status.isTrue('Ready')

  - kinds: [NodeOverlay.karpenter.sh]
    owns: []
    steps:
      - degraded: status.isFalse('ValidationSucceeded')
      - ready: status.isTrue('Ready')

  - kinds: [EC2NodeClass.karpenter.k8s.aws]
    owns: []
    steps:
      - degraded: status.isFalse('AMIsReady') || status.isFalse('SubnetsReady') || status.isFalse('SecurityGroupsReady')
      - degraded: status.isFalse('ValidationSucceeded') || status.isFalse('Ready')
      - ready: status.isTrue('Ready')
      # Before v0.37 there are no conditions, only what the selectors found.
      - ready: >-
          !has(status.conditions)
          && size(status.amis) > 0 && size(status.subnets) > 0 && size(status.securityGroups) > 0
        message: its selectors have found images, subnets and security groups

  - kinds: [AWSNodeTemplate.karpenter.k8s.aws]
    owns: []
    steps:
      - ready: size(status.subnets) > 0
        message: its selector has found subnets
# The forerunner of NodePool only adds up the resources of its nodes.
withoutStatus: [Provisioner.karpenter.sh]

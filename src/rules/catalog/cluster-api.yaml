kind: ReadinessRules
project: Cluster API
readAt: v1.11.0
sources:
  - kubernetes-sigs/cluster-api v0.3.25, api/v1alpha3/{cluster,machinedeployment}_types.go
  - kubernetes-sigs/cluster-api v1.8.0, internal/controllers/, exp/ and the kubeadm providers' controllers
  - kubernetes-sigs/cluster-api v1.11.0, api/, the controllers' *status.go and the provider contracts in docs/book/
  - kubernetes-sigs/cluster-api ae7ff047db, the CRDs and machinepool_controller_status.go
  - kubernetes-sigs/cluster-api-provider-aws 2cf09d785, config/crd/bases/ and pkg/cloud/services/eks/{cluster,eks}.go
  - kubernetes-sigs/cluster-api-provider-azure 69ec3a40a, config/crd/bases/
  - kubernetes-sigs/cluster-api-provider-vsphere 00a82b757e, apis/v1beta1/vspherefailuredomain_types.go
  - kubernetes-sigs/cluster-api-ipam-provider-in-cluster 09cab12307, api/v1alpha2/inclusterippool_types.go
rules:
  - kinds: [Cluster.cluster.x-k8s.io]
    detail: status.failureMessage
    note: "spec.paused || status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      # Before v1beta2, a provider's failure is copied here and never cleared.
      - failed: status.phase == 'Failed' || has(status.failureReason) || has(status.failureMessage)
      - degraded: status.reason('TopologyReconciled') in ['ReconcileFailed', 'TopologyReconcileFailed']
      # The severity Warning is also used for ordinary scaling and upgrades.
      - degraded: status.isFalse('Ready') && status.conditions.exists(c, c.type == 'Ready' && c.severity == 'Error')
      # Another controller writes this one, so it can lag behind the rest.
      - pending: status.hasCondition('TopologyReconciled') && !status.isTrue('TopologyReconciled')
      - pending: status.isFalse('ControlPlaneInitialized')
      # A cluster stays available while its machines are replaced.
      - pending: status.isTrue('RollingOut') || status.v1beta2.isTrue('RollingOut')
      - pending: status.isTrue('ScalingUp') || status.isTrue('ScalingDown') || status.isTrue('Remediating')
      - pending: status.isFalse('ControlPlaneMachinesReady') || status.isFalse('WorkerMachinesReady')
      - pending: status.v1beta2.isFalse('Available') || status.phase != 'Provisioned'
      - ready: status.isTrue('Available') || status.isTrue('Ready')
      # Early v1alpha3 has no conditions.
      - ready: "!has(status.conditions) && status.infrastructureReady && status.controlPlaneReady"

  - kinds: [Machine.cluster.x-k8s.io]
    detail: status.failureMessage
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      # A failed machine can only be replaced.
      - failed: status.phase == 'Failed' || has(status.failureReason) || has(status.failureMessage)
      - degraded: status.isFalse('HealthCheckSucceeded')
      - degraded: status.isFalse('Ready') && status.conditions.exists(c, c.type == 'Ready' && c.severity == 'Error')
      # Before v1beta2, Ready leaves out the node.
      - pending: status.hasCondition('NodeHealthy') && !status.isTrue('NodeHealthy')
      - ready: status.phase == 'Running' && (status.isTrue('Ready') || !status.hasCondition('Ready'))

  - kinds: [MachineDeployment.cluster.x-k8s.io, MachineSet.cluster.x-k8s.io]
    detail: status.failureMessage
    note: "spec.paused || status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      # The failure may be that of an old set, which is on its way out.
      - degraded: status.phase == 'Failed' || has(status.failureReason) || has(status.failureMessage)
      - degraded: status.isFalse('Ready') && status.conditions.exists(c, c.type == 'Ready' && c.severity == 'Error')
      - pending: "!has(status.observedGeneration)"
        message: the controller has not reported on it yet
      - pending: status.?readyReplicas.orValue(0) < spec.?replicas.orValue(1)
        message: ${status.?readyReplicas.orValue(0)} of ${spec.?replicas.orValue(1)} machines are ready
      - pending: status.replicas > spec.replicas || status.availableReplicas < spec.replicas
      # Under OnDelete, old machines stay until someone deletes them.
      - pending: >-
          object.kind == 'MachineDeployment'
          && spec.?rollout.?strategy.?type.orValue(spec.?strategy.?type.orValue('')) != 'OnDelete'
          && status.?upToDateReplicas.orValue(status.?updatedReplicas.orValue(0)) < spec.?replicas.orValue(1)
        message: not all machines are up to date
      - pending: status.isFalse('Available') || status.isFalse('Ready')
      - pending: status.phase != 'Running'
      - ready: has(status.observedGeneration)

  - kinds: [MachinePool.cluster.x-k8s.io]
    detail: status.failureMessage
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      # Before v1beta2, a provider's failure is copied here and never cleared.
      - failed: status.phase == 'Failed' || has(status.failureReason) || has(status.failureMessage)
      - degraded: status.isFalse('Ready') && status.conditions.exists(c, c.type == 'Ready' && c.severity == 'Error')
      - pending: status.isFalse('Ready') || status.isFalse('Available') || status.isTrue('RollingOut')
      # The phase is Running only when as many nodes are ready as the spec asks for.
      - ready: status.phase == 'Running'

  - kinds: [MachineHealthCheck.cluster.x-k8s.io]
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      # Machines that are still starting do not count as healthy, so a new cluster passes through both of these.
      - pending: status.isFalse('RemediationAllowed')
      - pending: status.?currentHealthy.orValue(0) < status.expectedMachines
      - ready: has(status.observedGeneration) || has(status.expectedMachines) || status.isTrue('RemediationAllowed')

  - kinds: [ClusterClass.cluster.x-k8s.io]
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      - degraded: status.isFalse('VariablesReady') || status.isFalse('VariablesReconciled')
      # RefVersionsUpToDate is only advice: a class works with templates of older API versions.
      - ready: status.isTrue('VariablesReady') || status.isTrue('VariablesReconciled')
      - ready: has(status.observedGeneration) && !status.hasCondition('VariablesReady')

  - kinds: [ClusterResourceSet.addons.cluster.x-k8s.io]
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      # A cluster cannot be reached while it is being created.
      - pending: status.reason('ResourcesApplied') in ['RemoteClusterClientFailed', 'InternalError']
      - degraded: status.isFalse('ResourcesApplied')
      - ready: status.isTrue('ResourcesApplied')
      # A set that selects no cluster gets no condition.
      - ready: has(status.observedGeneration) && !status.hasCondition('ResourcesApplied')

  - kinds: [ExtensionConfig.runtime.cluster.x-k8s.io]
    steps:
      - degraded: status.isFalse('Discovered')
      - ready: status.isTrue('Discovered')

  - kinds: [IPAddressClaim.ipam.cluster.x-k8s.io]
    steps:
      - degraded: status.reason('Ready') in ['AllocationFailed', 'PoolExhausted']
      - pending: status.isFalse('Ready')
      # A provider need not write any condition.
      - ready: status.addressRef.name != ''

  # The contract that every control-plane provider follows, kubeadm's included.
  - kinds: [_.controlplane.cluster.x-k8s.io]
    detail: status.failureMessage
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      - ready: object.kind.endsWith('Template')
        message: a template has no status to wait for
      # Some providers clear a failure again.
      - degraded: status.failureReason != '' || status.failureMessage != ''
      - degraded: status.isFalse('Ready') && status.conditions.exists(c, c.type == 'Ready' && c.severity == 'Error')
      - pending: status.hasCondition('Ready') && !status.isTrue('Ready')
      - pending: status.hasCondition('Available') && !status.isTrue('Available')
      - pending: status.isFalse('EtcdClusterHealthy') || status.isFalse('ControlPlaneComponentsHealthy')
      # A control plane stays ready while it is upgraded.
      - pending: status.isTrue('RollingOut') || status.isTrue('Remediating') || status.isTrue('EKSControlPlaneUpdating')
      - pending: has(status.replicas) && status.?readyReplicas.orValue(0) < spec.replicas
        message: not all replicas are ready
      - pending: status.replicas != spec.replicas
      # The version in the status is the lowest that any machine runs. Other providers write it in other forms.
      - pending: object.kind == 'KubeadmControlPlane' && status.version != spec.version
      - pending: status.updatedReplicas < spec.replicas || status.upToDateReplicas < spec.replicas
      - ready: status.ready
      - ready: "!has(status.ready) && (status.initialization.controlPlaneInitialized || status.isTrue('Available'))"

  # The contract that every infrastructure and bootstrap provider follows.
  - kinds: [_.infrastructure.cluster.x-k8s.io, _.bootstrap.cluster.x-k8s.io]
    detail: status.failureMessage
    note: "status.isTrue('Paused') || status.v1beta2.isTrue('Paused') ? 'it is paused' : ''"
    steps:
      - ready: object.kind.endsWith('Template')
        message: a template has no status to wait for
      # Few providers say which generation a failure is about.
      - degraded: status.failureReason != '' || status.failureMessage != '' || status.errorMessage != ''
      - degraded: status.isFalse('Ready') && status.conditions.exists(c, c.type == 'Ready' && c.severity == 'Error')
      - pending: status.hasCondition('Ready') && !status.isTrue('Ready')
      - ready: status.ready || status.initialization.provisioned || status.initialization.dataSecretCreated
      - ready: object.kind.endsWith('Identity') && !has(status.ready)
        message: an identity has no status to wait for

  - kinds: [ROSANetwork.infrastructure.cluster.x-k8s.io, ROSARoleConfig.infrastructure.cluster.x-k8s.io]
    steps:
      - pending: status.isFalse('ROSANetworkReady') || status.isFalse('RosaRoleConfigReady')
      - ready: status.isTrue('ROSANetworkReady') || status.isTrue('RosaRoleConfigReady')
withoutStatus:
  - ClusterResourceSetBinding.addons.cluster.x-k8s.io
  - IPAddress.ipam.cluster.x-k8s.io
  - MachineDrainRule.cluster.x-k8s.io
  - VSphereFailureDomain.infrastructure.cluster.x-k8s.io
  # A pool's status only counts its addresses.
  - InClusterIPPool.ipam.cluster.x-k8s.io
  - GlobalInClusterIPPool.ipam.cluster.x-k8s.io

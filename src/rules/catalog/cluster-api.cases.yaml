- kinds: [Cluster.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: RollingOut, status: "False", observedGeneration: 2 }
          - { type: ScalingUp, status: "False", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
          - { type: WorkerMachinesReady, status: "True", observedGeneration: 2 }
          - { type: ControlPlaneInitialized, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 1 }
          - { type: RollingOut, status: "False", observedGeneration: 1 }
          - { type: ScalingUp, status: "False", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
          - { type: WorkerMachinesReady, status: "True", observedGeneration: 1 }
          - { type: ControlPlaneInitialized, status: "True", observedGeneration: 1 }
    - name: broken
      is: failed
      says: no such region
      status: { observedGeneration: 2, phase: Failed, failureMessage: no such region }
    - name: paused
      is: pending
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - name: v1beta1
      is: ready
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Ready, status: "True" }
          - { type: ControlPlaneInitialized, status: "True" }
          - { type: ControlPlaneReady, status: "True" }
          - { type: InfrastructureReady, status: "True" }
    - name: v1alpha3 without conditions
      is: ready
      status: { phase: Provisioned, infrastructureReady: true, controlPlaneReady: true }
    - name: provisioned without a control plane
      is: pending
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Ready, status: "True" }
          - type: ControlPlaneInitialized
            status: "False"
            severity: Info
            reason: WaitingForControlPlaneProviderInitialized
    - name: provisioning
      is: pending
      status:
        observedGeneration: 2
        phase: Provisioning
        conditions: [{ type: Ready, status: "False", severity: Info, reason: WaitingForInfrastructure }]
    - name: upgrading
      is: pending
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - type: Ready
            status: "False"
            severity: Warning
            reason: RollingUpdateInProgress
            message: Rolling 3 replicas
    - name: error
      is: degraded
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Ready, status: "False", severity: Error, reason: ProvisioningFailed, message: quota exceeded }
    - name: bad topology
      is: degraded
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - type: TopologyReconciled
            status: "False"
            reason: ReconcileFailed
            message: no such variable
            observedGeneration: 2
    - name: rolling out
      is: pending
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: RollingOut, status: "True", reason: RollingOut, observedGeneration: 2 }
    - name: scaling
      is: pending
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: ScalingUp, status: "True", reason: ScalingUp, observedGeneration: 2 }
    - name: worker not ready
      is: pending
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: WorkerMachinesReady, status: "False", reason: NotReady, observedGeneration: 2 }

- kinds: [Machine.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        phase: Running
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: NodeHealthy, status: "True", observedGeneration: 2 }
          - { type: Deleting, status: "False", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        phase: Running
        conditions:
          - { type: Ready, status: "True", observedGeneration: 1 }
          - { type: Available, status: "True", observedGeneration: 1 }
          - { type: NodeHealthy, status: "True", observedGeneration: 1 }
          - { type: Deleting, status: "False", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
    - name: broken
      is: failed
      status: { observedGeneration: 2, phase: Failed, failureMessage: instance was terminated }
    - name: paused
      is: pending
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - { name: v1alpha3 without conditions, is: ready, status: { phase: Running } }
    - name: node not ready
      is: pending
      status:
        observedGeneration: 2
        phase: Running
        conditions:
          - { type: Ready, status: "True" }
          - { type: NodeHealthy, status: "False", severity: Warning, reason: NodeConditionsFailed }
    - name: failed its health check
      is: degraded
      status:
        observedGeneration: 2
        phase: Running
        conditions:
          - { type: Ready, status: "False", severity: Warning }
          - { type: HealthCheckSucceeded, status: "False", severity: Warning, reason: UnhealthyNode }
    - name: error
      is: degraded
      status:
        observedGeneration: 2
        phase: Provisioning
        conditions:
          - { type: Ready, status: "False", severity: Error, reason: ProvisioningFailed, message: quota exceeded }
    - name: no node yet
      is: pending
      status: { observedGeneration: 2, phase: Provisioned, conditions: [{ type: Ready, status: "True" }] }

- kinds: [MachineDeployment.cluster.x-k8s.io, MachineSet.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        upToDateReplicas: 3
        conditions:
          - { type: MachinesReady, status: "True", observedGeneration: 2 }
          - { type: ScalingUp, status: "False", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 1
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        upToDateReplicas: 3
        conditions:
          - { type: MachinesReady, status: "True", observedGeneration: 1 }
          - { type: ScalingUp, status: "False", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
    - name: broken
      is: degraded
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        conditions:
          - { type: Ready, status: "False", severity: Error, reason: ProvisioningFailed, message: quota exceeded }
    - name: paused
      is: pending
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - { name: scaled to zero, is: ready, spec: { replicas: 0 }, status: { observedGeneration: 2 } }
    - name: scaling up
      is: pending
      says: "0 of 3"
      spec: { replicas: 3 }
      status: { observedGeneration: 2, replicas: 3 }
    - name: scaling down
      is: pending
      spec: { replicas: 2 }
      status: { observedGeneration: 2, replicas: 3, readyReplicas: 3, availableReplicas: 3 }

- kinds: [MachineDeployment.cluster.x-k8s.io]
  cases:
    - name: v1beta1
      is: ready
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        updatedReplicas: 3
        phase: Running
        conditions: [{ type: Ready, status: "True" }, { type: Available, status: "True" }]
    - name: old machines
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        phase: Running
        conditions: [{ type: Available, status: "True" }]
    - name: OnDelete
      is: ready
      spec: { replicas: 3, strategy: { type: OnDelete } }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        phase: Running
        conditions: [{ type: Available, status: "True" }]
    - name: failed set
      is: degraded
      spec: { replicas: 3 }
      status: { observedGeneration: 2, replicas: 3, readyReplicas: 3, availableReplicas: 3, phase: Failed }
    - name: unavailable
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        updatedReplicas: 3
        conditions: [{ type: Available, status: "False", severity: Warning }]
    - name: unknown phase
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        updatedReplicas: 3
        phase: Unknown

- kinds: [MachineSet.cluster.x-k8s.io]
  cases:
    - name: v1beta1
      is: ready
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        conditions:
          - { type: Ready, status: "True" }
          - { type: MachinesReady, status: "True" }
          - { type: Resized, status: "True" }

- kinds: [MachinePool.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        phase: Running
        replicas: 3
        readyReplicas: 3
        conditions: [{ type: Paused, status: "False", observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        phase: Running
        replicas: 3
        readyReplicas: 3
        conditions: [{ type: Paused, status: "False", observedGeneration: 1 }]
    - { name: broken, is: failed, status: { observedGeneration: 2, phase: Failed, failureMessage: group was deleted } }
    - name: paused
      is: pending
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - name: error
      is: degraded
      status:
        observedGeneration: 2
        phase: Running
        conditions:
          - { type: Ready, status: "False", severity: Error, reason: ProvisioningFailed, message: quota exceeded }
    - name: not ready
      is: pending
      status:
        observedGeneration: 2
        phase: Running
        conditions: [{ type: Ready, status: "False", severity: Info, reason: WaitingForReplicasReady }]
    - { name: scaling, is: pending, status: { observedGeneration: 2, phase: ScalingUp } }

- kinds: [MachineHealthCheck.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        expectedMachines: 3
        currentHealthy: 3
        conditions:
          - { type: RemediationAllowed, status: "True", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        expectedMachines: 3
        currentHealthy: 3
        conditions:
          - { type: RemediationAllowed, status: "True", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
    - name: broken
      is: pending
      status:
        observedGeneration: 2
        expectedMachines: 3
        conditions: [{ type: RemediationAllowed, status: "False", severity: Warning, reason: TooManyUnhealthy }]
    - name: paused
      is: ready
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - name: no machines
      is: ready
      status: { observedGeneration: 2, conditions: [{ type: RemediationAllowed, status: "True" }] }
    - name: one unhealthy
      is: pending
      status:
        observedGeneration: 2
        expectedMachines: 3
        currentHealthy: 2
        conditions: [{ type: RemediationAllowed, status: "True" }]

- kinds: [ClusterClass.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: VariablesReady, status: "True", observedGeneration: 2 }
          - { type: RefVersionsUpToDate, status: "False", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions:
          - { type: VariablesReady, status: "True", observedGeneration: 1 }
          - { type: RefVersionsUpToDate, status: "False", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - type: VariablesReady
            status: "False"
            reason: VariableDiscoveryFailed
            message: extension timed out
            observedGeneration: 2
    - name: paused
      is: ready
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - { name: no conditions, is: ready, status: { observedGeneration: 2 } }

- kinds: [ClusterResourceSet.addons.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: ResourcesApplied, status: "True", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions:
          - { type: ResourcesApplied, status: "True", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - type: ResourcesApplied
            status: "False"
            severity: Warning
            reason: ApplyFailed
            message: invalid manifest
    - name: paused
      is: ready
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - { name: selects no cluster, is: ready, status: { observedGeneration: 2 } }
    - name: cluster is being created
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - type: ResourcesApplied
            status: "False"
            severity: Error
            reason: RemoteClusterClientFailed
            message: connection refused

- kinds: [ExtensionConfig.runtime.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Discovered, status: "True", observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: Discovered, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: Discovered
            status: "False"
            reason: NotDiscovered
            message: connection refused
            observedGeneration: 2

- kinds: [KubeadmControlPlane.controlplane.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        initialization: { controlPlaneInitialized: true }
        upToDateReplicas: 3
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: EtcdClusterHealthy, status: "True", observedGeneration: 2 }
          - { type: RollingOut, status: "False", observedGeneration: 2 }
          - { type: Paused, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 1
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        initialization: { controlPlaneInitialized: true }
        upToDateReplicas: 3
        conditions:
          - { type: Available, status: "True", observedGeneration: 1 }
          - { type: EtcdClusterHealthy, status: "True", observedGeneration: 1 }
          - { type: RollingOut, status: "False", observedGeneration: 1 }
          - { type: Paused, status: "False", observedGeneration: 1 }
    - name: broken
      is: degraded
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        ready: true
        replicas: 3
        readyReplicas: 3
        conditions:
          - { type: Ready, status: "False", severity: Error, reason: ProvisioningFailed, message: quota exceeded }
    - name: paused
      is: pending
      says: paused
      status:
        observedGeneration: 2
        conditions: [{ type: Paused, status: "True", reason: Paused, observedGeneration: 2 }]
    - name: v1beta1
      is: ready
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        ready: true
        replicas: 3
        readyReplicas: 3
        updatedReplicas: 3
        conditions:
          - { type: Ready, status: "True" }
          - { type: Available, status: "True" }
          - { type: MachinesReady, status: "True" }
          - { type: Resized, status: "True" }
    - name: old machines
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        ready: true
        replicas: 3
        readyReplicas: 3
        updatedReplicas: 1
        conditions: [{ type: Ready, status: "True" }]
    - name: upgrading
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        ready: true
        replicas: 3
        readyReplicas: 3
        conditions: [{ type: Ready, status: "False", severity: Warning, reason: RollingUpdateInProgress }]
    - name: unavailable
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        replicas: 3
        readyReplicas: 3
        availableReplicas: 3
        initialization: { controlPlaneInitialized: true }
        conditions: [{ type: Available, status: "False", reason: NotAvailable, observedGeneration: 2 }]
    - name: etcd is unhealthy
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        ready: true
        replicas: 3
        readyReplicas: 3
        conditions:
          - { type: Ready, status: "True" }
          - { type: EtcdClusterHealthy, status: "False", severity: Error, reason: EtcdClusterUnhealthy }
    - name: scaling up
      is: pending
      spec: { replicas: 5 }
      status: { observedGeneration: 2, ready: true, replicas: 3, readyReplicas: 3 }
    - name: scaling down
      is: pending
      spec: { replicas: 1 }
      status: { observedGeneration: 2, ready: true, replicas: 3, readyReplicas: 3 }

- kinds: [AWSManagedControlPlane.controlplane.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        ready: true
        initialized: true
        conditions:
          - { type: Ready, status: "True" }
          - { type: EKSControlPlaneReady, status: "True" }
          - { type: EKSControlPlaneCreating, status: "False", severity: Info, reason: created }
    - { name: no status yet, is: pending }
    - name: upgrading
      is: pending
      status:
        ready: true
        conditions: [{ type: Ready, status: "True" }, { type: EKSControlPlaneUpdating, status: "True" }]
    - { name: broken, is: degraded, says: FAILED, status: { ready: false, failureMessage: EKS cluster is FAILED } }

- kinds:
    - KubeadmControlPlaneTemplate.controlplane.cluster.x-k8s.io
    - KubeadmConfigTemplate.bootstrap.cluster.x-k8s.io
    - AWSMachineTemplate.infrastructure.cluster.x-k8s.io
    - AWSClusterRoleIdentity.infrastructure.cluster.x-k8s.io
  cases:
    - { name: nothing to report, is: ready }

- kinds: [AWSCluster.infrastructure.cluster.x-k8s.io, AWSMachine.infrastructure.cluster.x-k8s.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { ready: true, conditions: [{ type: Ready, status: "True" }, { type: Paused, status: "False" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status:
        ready: false
        conditions:
          - { type: Ready, status: "False", severity: Error, reason: ProvisioningFailed, message: quota exceeded }
    - { name: paused, is: ready, status: { ready: true, conditions: [{ type: Paused, status: "True" }] } }
    - name: provisioning
      is: pending
      status:
        ready: false
        conditions: [{ type: Ready, status: "False", severity: Info, reason: WaitingForBootstrapData }]
    - { name: v1beta2 contract, is: ready, status: { initialization: { provisioned: true } } }

- kinds: [KubeadmConfig.bootstrap.cluster.x-k8s.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        initialization: { dataSecretCreated: true }
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: DataSecretAvailable, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        initialization: { dataSecretCreated: true }
        conditions:
          - { type: Ready, status: "True", observedGeneration: 1 }
          - { type: DataSecretAvailable, status: "True", observedGeneration: 1 }
    - { name: broken, is: degraded, status: { observedGeneration: 2, failureMessage: bad configuration } }
    - name: v1beta1
      is: ready
      status: { observedGeneration: 2, ready: true, conditions: [{ type: Ready, status: "True" }] }

- kinds: [ROSANetwork.infrastructure.cluster.x-k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: ROSANetworkReady, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: pending
      status: { conditions: [{ type: ROSANetworkReady, status: "False", severity: Error, reason: Failed }] }

- kinds: [ROSARoleConfig.infrastructure.cluster.x-k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: RosaRoleConfigReady, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: pending
      status: { conditions: [{ type: RosaRoleConfigReady, status: "False", severity: Error, reason: Failed }] }

- kinds: [IPAddressClaim.ipam.cluster.x-k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { addressRef: { name: node-1 } } }
    - { name: no status yet, is: pending }
    - { name: no address yet, is: pending, status: { addressRef: {} } }
    - { name: broken, is: degraded, status: { conditions: [{ type: Ready, status: "False", reason: PoolExhausted }] } }

- kinds: [InClusterIPPool.ipam.cluster.x-k8s.io, GlobalInClusterIPPool.ipam.cluster.x-k8s.io]
  cases:
    - { name: in use, is: ready, status: { ipAddresses: { total: 8, used: 3, free: 5, outOfRange: 0 } } }

- kinds: [VSphereFailureDomain.infrastructure.cluster.x-k8s.io]
  cases:
    - { name: exists, is: ready }
- kinds: [Cluster.cluster.x-k8s.io]
  cases:
    - name: its topology is of an earlier generation
      is: pending
      says: TopologyReconciled is stale
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: TopologyReconciled, status: "True", observedGeneration: 1 }
    - name: paused and available
      is: ready
      says: paused
      status:
        observedGeneration: 2
        phase: Provisioned
        conditions:
          - { type: Available, status: "True", observedGeneration: 2 }
          - { type: Paused, status: "True", observedGeneration: 2 }
- kinds: [KubeadmControlPlane.controlplane.cluster.x-k8s.io]
  cases:
    - name: runs the old version
      is: pending
      says: v1.33.1
      spec: { version: v1.34.0 }
      status: { observedGeneration: 2, ready: true, version: v1.33.1 }

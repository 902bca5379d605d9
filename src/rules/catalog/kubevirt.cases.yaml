- kinds: [VirtualMachine.kubevirt.io]
  cases:
    - name: healthy
      is: ready
      spec: { runStrategy: Always }
      status:
        created: true
        ready: true
        printableStatus: Running
        observedGeneration: 2
        desiredGeneration: 2
        conditions: [{ type: Ready, status: "True" }, { type: LiveMigratable, status: "False" }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { runStrategy: Always }
      status:
        created: true
        ready: true
        printableStatus: Running
        observedGeneration: 1
        desiredGeneration: 1
        conditions: [{ type: Ready, status: "True" }]
    - name: broken
      is: degraded
      spec: { runStrategy: Always }
      status:
        printableStatus: CrashLoopBackOff
        conditions: [{ type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist }]
    - name: cannot be created
      is: degraded
      spec: { runStrategy: Always }
      status:
        printableStatus: Stopped
        conditions: [{ type: Failure, status: "True", reason: FailedCreate, message: exceeded quota }]
    - name: halted
      is: ready
      spec: { runStrategy: Halted }
      status:
        printableStatus: Stopped
        observedGeneration: 1
        desiredGeneration: 1
        conditions: [{ type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist }]
    - name: not running
      is: ready
      spec: { running: false }
      status:
        printableStatus: Stopped
        conditions: [{ type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist }]
    - name: manual
      is: ready
      spec: { runStrategy: Manual }
      status:
        printableStatus: Stopped
        conditions: [{ type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist }]
    - name: start requested
      is: pending
      spec: { runStrategy: Manual }
      status:
        printableStatus: Stopped
        stateChangeRequests: [{ action: Start }]
        conditions: [{ type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist }]
    - name: not started yet
      is: pending
      spec: { runStrategy: Always }
      status:
        printableStatus: Stopped
        conditions: [{ type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist }]
    - name: not stopped yet
      is: pending
      spec: { runStrategy: Halted }
      status:
        created: true
        ready: true
        printableStatus: Running
        observedGeneration: 2
        desiredGeneration: 2
        conditions: [{ type: Ready, status: "True" }]
    - name: needs a restart
      is: pending
      spec: { runStrategy: Always }
      status:
        created: true
        ready: true
        printableStatus: Running
        observedGeneration: 2
        desiredGeneration: 2
        conditions: [{ type: Ready, status: "True" }, { type: RestartRequired, status: "True" }]
    - name: updated live
      is: ready
      spec: { runStrategy: Always }
      status:
        created: true
        ready: true
        printableStatus: Running
        observedGeneration: 1
        desiredGeneration: 2
        conditions: [{ type: Ready, status: "True" }]

- kinds: [VirtualMachineInstance.kubevirt.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        phase: Running
        conditions: [{ type: Ready, status: "True" }, { type: LiveMigratable, status: "False" }]
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      status: { phase: Failed, conditions: [{ type: Ready, status: "False", reason: GuestNotRunning }] }
    - name: shut down
      is: ready
      status: { phase: Succeeded, conditions: [{ type: Ready, status: "False", reason: GuestNotRunning }] }
    - name: paused
      is: ready
      status: { phase: Running, conditions: [{ type: Paused, status: "True", reason: PausedByUser }] }
    - name: no claim
      is: degraded
      status: { phase: Pending, conditions: [{ type: Synchronized, status: "False", reason: FailedPvcNotFound }] }

- kinds: [VirtualMachineInstanceReplicaSet.kubevirt.io, VirtualMachinePool.pool.kubevirt.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, spec: { replicas: 3 }, status: { replicas: 3, readyReplicas: 3 } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      spec: { replicas: 3 }
      status:
        replicas: 1
        conditions: [{ type: ReplicaFailure, status: "True", reason: FailedCreate, message: exceeded quota }]
    - { name: paused, is: pending, spec: { paused: true } }
    - { name: starting, is: pending, spec: { replicas: 3 }, status: { replicas: 3 } }
    - { name: scaled to zero, is: ready, spec: { replicas: 0 } }

- kinds: [VirtualMachinePool.pool.kubevirt.io]
  cases:
    - name: stopped machines
      is: ready
      spec: { replicas: 3, virtualMachineTemplate: { spec: { runStrategy: Halted } } }
      status: { replicas: 3 }

- kinds: [VirtualMachineInstanceMigration.kubevirt.io, VirtualMachineClone.clone.kubevirt.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Succeeded } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, status: { phase: Failed } }

- kinds: [VirtualMachineSnapshot.snapshot.kubevirt.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        phase: Succeeded
        readyToUse: true
        conditions: [{ type: Ready, status: "True" }, { type: Progressing, status: "False" }]
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, status: { phase: Failed, readyToUse: false } }

- kinds: [VirtualMachineRestore.snapshot.kubevirt.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { complete: true, conditions: [{ type: Ready, status: "True" }, { type: Progressing, status: "False" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status: { complete: false, conditions: [{ type: Failure, status: "True", reason: Target not ready }] }

- kinds: [KubeVirt.kubevirt.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        phase: Deployed
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "False" }
          - { type: Degraded, status: "False" }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        phase: Deployed
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "False" }
          - { type: Degraded, status: "False" }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        phase: Deploying
        conditions: [{ type: Synchronized, status: "False", reason: DeploymentFailed, message: forbidden }]
    - name: upgrading
      is: pending
      status:
        observedGeneration: 2
        phase: Deploying
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "True", reason: UpdateInProgress }
          - { type: Degraded, status: "True" }

- kinds: [CDI.cdi.kubevirt.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        phase: Deployed
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "False" }
          - { type: Degraded, status: "False" }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status:
        phase: Deployed
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "False" }
          - { type: Degraded, status: "True" }

- kinds: [DataVolume.cdi.kubevirt.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        phase: Succeeded
        conditions:
          - { type: Ready, status: "True" }
          - { type: Bound, status: "True" }
          - { type: Running, status: "False", reason: Completed }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status:
        phase: ImportInProgress
        conditions:
          - { type: Ready, status: "False" }
          - { type: Running, status: "False", reason: Error, message: got status 404 }
    - { name: failed, is: failed, status: { phase: Failed } }
    - name: importing
      is: pending
      status:
        phase: ImportInProgress
        conditions: [{ type: Ready, status: "False" }, { type: Running, status: "True" }]
    - name: over quota
      is: degraded
      status: { phase: Pending, conditions: [{ type: Bound, status: "False", reason: ErrExceededQuota }] }
    - name: not used yet
      is: ready
      status:
        phase: WaitForFirstConsumer
        conditions: [{ type: Ready, status: "False" }, { type: Bound, status: "False", reason: Pending }]

- kinds: [DataImportCron.cdi.kubevirt.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: UpToDate, status: "True" }, { type: Progressing, status: "False" }] }
    - { name: no status yet, is: pending }
    - { name: broken, is: pending, status: { conditions: [{ type: UpToDate, status: "False", reason: NoDigest }] } }

- kinds: [DataSource.cdi.kubevirt.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { conditions: [{ type: Ready, status: "False", reason: NotFound }] } }
- kinds: [VirtualMachineExport.export.kubevirt.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Ready, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no volumes
      status: { phase: Skipped, conditions: [{ type: Ready, status: "False", message: no volumes }] }
    - { name: no longer served, is: pending, status: { phase: Terminated } }
- kinds: [StorageProfile.cdi.kubevirt.io]
  cases:
    - { name: healthy, is: ready, status: { storageClass: fast, cloneStrategy: copy } }
- kinds: [KubeVirt.kubevirt.io]
  cases:
    - name: runs the old version
      is: pending
      says: v1.5.0
      status:
        phase: Deployed
        observedKubeVirtVersion: v1.5.0
        targetKubeVirtVersion: v1.6.0
        conditions:
          - { type: Available, status: "True" }
- kinds: [VirtualMachine.kubevirt.io]
  cases:
    - name: paused by its user
      is: ready
      status:
        printableStatus: Paused
        conditions:
          - { type: Ready, status: "False" }
          - { type: Paused, status: "True", reason: PausedByUser }
    - name: paused by a fault
      is: pending
      status:
        printableStatus: Paused
        conditions:
          - { type: Ready, status: "False" }
          - { type: Paused, status: "True", reason: PausedIOError }

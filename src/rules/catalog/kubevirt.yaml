kind: ReadinessRules
project: KubeVirt
readAt: d923fdb
sources:
  - kubevirt/kubevirt d923fdb815, staging/src/kubevirt.io/api/{core,pool,snapshot,clone}/ and pkg/storage/types/dv.go
  - kubevirt/kubevirt d923fdb815, staging/src/kubevirt.io/api/export/ and pkg/storage/export/export/
  - kubevirt/kubevirt d923fdb815, pkg/virt-controller/watch/vm/vm.go and pkg/virt-operator/util/client.go
  - kubevirt/containerized-data-importer c07cdb6fb, the v1beta1 types.go and pkg/controller/datavolume/
rules:
  - kinds: [VirtualMachine.kubevirt.io]
    # observedGeneration is that of the running instance, and stands still while the machine is stopped.
    ignoreGeneration: true
    detail: status.message('Ready')
    steps:
      - pending: status.created && status.desiredGeneration != metadata.generation
        message: the status is about an older spec
      - degraded: status.isTrue('Failure')
      # ErrorUnschedulable is left out, since the cluster may be adding a node.
      - degraded: >-
          status.printableStatus
          in ['CrashLoopBackOff', 'ErrImagePull', 'ImagePullBackOff', 'ErrorPvcNotFound', 'DataVolumeError']
      - pending: status.isTrue('RestartRequired')
      - pending: size(status.stateChangeRequests) > 0
        message: it is being started or stopped
      - ready: >-
          status.printableStatus == 'Stopped'
          && (spec.running == false || spec.runStrategy in ['Halted', 'Manual'])
        message: it is stopped, as its spec allows
      - pending: spec.running == false || spec.runStrategy == 'Halted'
        message: it is not at rest yet (${status.?printableStatus.orValue('no status')})
      - ready: status.printableStatus == 'Paused' && status.reason('Paused') == 'PausedByUser'
        message: it is paused on purpose
      - pending: "!(status.printableStatus in ['Running', 'Migrating']) || status.isFalse('Ready')"
      - ready: status.ready || status.isTrue('Ready')

  - kinds: [VirtualMachineInstance.kubevirt.io]
    detail: status.reason
    steps:
      - failed: status.phase == 'Failed'
      - ready: status.phase == 'Succeeded'
      - degraded: status.isFalse('Synchronized')
      - ready: status.reason('Paused') == 'PausedByUser'
        message: it is paused on purpose
      - pending: status.isTrue('Paused')
      - ready: status.phase == 'Running' && status.isTrue('Ready')

  - kinds: [VirtualMachineInstanceReplicaSet.kubevirt.io, VirtualMachinePool.pool.kubevirt.io]
    note: "spec.paused ? 'it is paused' : ''"
    steps:
      - degraded: status.isTrue('ReplicaFailure')
      - pending: status.?replicas.orValue(0) != spec.?replicas.orValue(1)
        message: it has ${status.?replicas.orValue(0)} of ${spec.?replicas.orValue(1)} machines
      - ready: status.?readyReplicas.orValue(0) >= spec.?replicas.orValue(1)
      # A pool may hold machines that are meant to be stopped.
      - ready: >-
          spec.virtualMachineTemplate.spec.running == false
          || spec.virtualMachineTemplate.spec.runStrategy in ['Halted', 'Manual']

  - kinds: [VirtualMachineInstanceMigration.kubevirt.io, VirtualMachineClone.clone.kubevirt.io]
    finishes: true
    steps:
      - failed: status.phase == 'Failed'
      - ready: status.phase == 'Succeeded'

  - kinds: [VirtualMachineSnapshot.snapshot.kubevirt.io, VirtualMachineRestore.snapshot.kubevirt.io]
    detail: status.error.message
    steps:
      - failed: status.phase == 'Failed'
      - degraded: has(status.error) || status.isTrue('Failure')
      - ready: status.readyToUse || status.complete

  - kinds: [VirtualMachineExport.export.kubevirt.io]
    detail: status.message('Ready')
    steps:
      - degraded: status.phase == 'Skipped'
      - ready: status.phase == 'Ready'

  - kinds: [KubeVirt.kubevirt.io, CDI.cdi.kubevirt.io]
    steps:
      - degraded: status.isFalse('Synchronized') || status.phase == 'Error'
      # Degraded is also True throughout an upgrade.
      - pending: status.isTrue('Progressing')
      - pending: >-
          status.observedKubeVirtVersion != status.targetKubeVirtVersion ||
          status.observedVersion != status.targetVersion
      - degraded: status.isTrue('Degraded')
      - ready: status.phase == 'Deployed' && status.isTrue('Available')

  - kinds: [DataVolume.cdi.kubevirt.io]
    detail: status.message('Running')
    steps:
      - failed: status.phase == 'Failed'
      - ready: status.phase == 'Succeeded' && !status.isFalse('Ready')
      - degraded: status.isFalse('Running') && status.reason('Running') in ['Error', 'ImagePullFailed', 'OOMKilled']
      - degraded: status.reason('Bound') == 'ErrExceededQuota'
      # Nothing is imported until a machine uses the volume, and that machine may be meant to stay stopped.
      - ready: status.phase in ['WaitForFirstConsumer', 'PendingPopulation']
        message: it will be filled when it is first used

  - kinds: [DataImportCron.cdi.kubevirt.io]
    steps:
      - ready: status.isTrue('UpToDate')
byConvention: [DataSource.cdi.kubevirt.io]
# CDIConfig and StorageProfile have a status, which repeats the settings that are in effect.
withoutStatus:
  - _.instancetype.kubevirt.io
  - MigrationPolicy.migrations.kubevirt.io
  - VirtualMachineInstancePreset.kubevirt.io
  - CDIConfig.cdi.kubevirt.io
  - StorageProfile.cdi.kubevirt.io
  - VolumeCloneSource.cdi.kubevirt.io
  - VolumeImportSource.cdi.kubevirt.io
  - VolumeUploadSource.cdi.kubevirt.io

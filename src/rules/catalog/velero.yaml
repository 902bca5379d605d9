kind: ReadinessRules
project: Velero
readAt: d30d389
sources:
  - vmware-tanzu/velero d30d389b5, the phases and status fields under pkg/apis/velero/{v1,v2alpha1}
  - vmware-tanzu/velero d30d389b5, pkg/controller/{schedule,backup_storage_location}_controller.go
  - vmware-tanzu/velero v1.9.0, the phases under pkg/apis/velero/v1
rules:
  - kinds: [Backup.velero.io, Restore.velero.io]
    detail: "has(status.validationErrors) ? status.validationErrors.join('; ') : status.failureReason"
    finishes: true
    steps:
      - failed: status.phase in ['Failed', 'PartiallyFailed', 'FailedValidation']
      # These have already met errors, but are still at work.
      - degraded: status.phase in ['WaitingForPluginOperationsPartiallyFailed', 'FinalizingPartiallyFailed']
      - ready: status.phase == 'Completed'
  - kinds: [Schedule.velero.io]
    detail: status.validationErrors.join('; ')
    steps:
      # No generation is reported, so the verdict may be about an earlier spec.
      - degraded: status.phase == 'FailedValidation'
      # Like a suspended CronJob, a paused schedule has nothing to wait for. It is not even given a phase.
      - ready: status.phase == 'Enabled' || spec.paused
  - kinds: [BackupStorageLocation.velero.io, BackupRepository.velero.io, ResticRepository.velero.io]
    detail: status.message
    steps:
      - degraded: status.phase in ['Unavailable', 'NotReady']
      - ready: status.phase in ['Available', 'Ready']
  - kinds: [PodVolumeBackup.velero.io, PodVolumeRestore.velero.io, DataUpload.velero.io, DataDownload.velero.io]
    detail: status.message
    finishes: true
    steps:
      - failed: status.phase in ['Failed', 'Canceled']
      - ready: status.phase == 'Completed'
  - kinds: [DeleteBackupRequest.velero.io]
    detail: status.errors.join('; ')
    finishes: true
    steps:
      - failed: status.phase == 'Processed' && size(status.errors) > 0
      - ready: status.phase == 'Processed'
# Its type has a phase, but no controller sets it.
withoutStatus: [VolumeSnapshotLocation.velero.io]

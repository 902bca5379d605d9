kind: ReadinessRules
project: Longhorn
readAt: 5ddaa36, near v1.13
sources:
  - longhorn/longhorn-manager 5ddaa369f (v1.13), k8s/crds.yaml, k8s/pkg/apis/longhorn/v1beta2 and
    controller/{volume,backup_target}_controller.go
rules:
  - kinds: [Volume.longhorn.io]
    steps:
      - degraded: status.robustness == 'faulted' || status.isFalse('Scheduled')
      - pending: status.expansionRequired || status.restoreRequired && !status.?isStandby.orValue(false)
      - pending: status.currentImage != spec.image
      # A volume that no pod uses is detached, and its robustness is unknown. One that is being rebuilt is degraded.
      - ready: status.state == 'detached' || status.state == 'attached' && status.robustness == 'healthy'
  - kinds: [Node.longhorn.io]
    steps:
      # The other conditions are about optional features, or say that the node is cordoned.
      - pending: "!status.isTrue('Ready')"
      - each: status.diskStatus
        degraded: item.isFalse('Ready')
        message: a disk is not ready
      - ready: status.isTrue('Ready')
  - kinds: [EngineImage.longhorn.io]
    steps:
      - degraded: status.incompatible
      - ready: status.state == 'deployed'
  - kinds: [BackupTarget.longhorn.io]
    steps:
      # Every installation has a target named default, which is unavailable until it is given an address.
      - ready: spec.?backupTargetURL.orValue('') == ''
        message: it has no address, so it is not in use
      - ready: status.available
      - degraded: status.isTrue('Unavailable')
  - kinds: [BackingImage.longhorn.io]
    steps:
      - each: status.diskFileStatusMap
        degraded: item.state.startsWith('failed')
        message: "a copy has failed: ${item.message}"
      - ready: status.diskFileStatusMap.exists(disk, status.diskFileStatusMap[disk].state == 'ready')
        message: a copy is ready
  - kinds: [Backup.longhorn.io, SystemBackup.longhorn.io, SystemRestore.longhorn.io]
    detail: status.?error.orValue(status.message('Error'))
    finishes: true
    steps:
      - failed: status.state == 'Error'
      - ready: status.state in ['Completed', 'Ready']
withoutStatus:
  - RecurringJob.longhorn.io
  # Some settings are applied only once every volume is detached.
  - Setting.longhorn.io
  # These are parts of a volume or a node, which reports for them, and records.
  - BackupVolume.longhorn.io
  - Engine.longhorn.io
  - InstanceManager.longhorn.io
  - Orphan.longhorn.io
  - Replica.longhorn.io
  - ShareManager.longhorn.io
  - VolumeAttachment.longhorn.io

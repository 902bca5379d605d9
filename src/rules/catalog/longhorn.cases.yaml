- kinds: [Volume.longhorn.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: attached, robustness: healthy } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { state: detached, robustness: faulted } }
    - { name: unused, is: ready, status: { state: detached, robustness: unknown } }
    - { name: rebuilding, is: pending, status: { state: attached, robustness: degraded } }
    - name: on the old engine
      is: pending
      spec: { image: engine2 }
      status: { state: attached, robustness: healthy, currentImage: engine1 }
    - { name: restoring, is: pending, status: { state: detached, restoreRequired: true } }
- kinds: [Node.longhorn.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Ready, status: "True" }, { type: Multipathd, status: "False" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: not mounted
      status:
        diskStatus: { a: { conditions: [{ type: Ready, status: "False", message: not mounted }] } }
        conditions: [{ type: Ready, status: "True" }]
- kinds: [EngineImage.longhorn.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: deployed } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { state: deployed, incompatible: true } }
- kinds: [BackupTarget.longhorn.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, spec: { backupTargetURL: "s3://b" }, status: { available: true } }
    - { name: no status yet, is: pending, spec: { backupTargetURL: "s3://b" } }
    - name: broken
      is: degraded
      says: denied
      spec: { backupTargetURL: "s3://b" }
      status: { available: false, conditions: [{ type: Unavailable, status: "True", message: denied }] }
    - { name: not in use, is: ready, status: { conditions: [{ type: Unavailable, status: "True" }] } }
- kinds: [BackingImage.longhorn.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { diskFileStatusMap: { a: { state: ready } } } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: bad checksum
      status: { diskFileStatusMap: { a: { state: failed, message: bad checksum } } }
- kinds: [Backup.longhorn.io, SystemBackup.longhorn.io, SystemRestore.longhorn.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: Completed } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: denied, status: { state: Error, error: denied } }

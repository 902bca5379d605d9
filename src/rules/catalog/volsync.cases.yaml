- kinds: [ReplicationSource.volsync.backube, ReplicationDestination.volsync.backube]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        lastSyncTime: "2026-03-01T10:00:00Z"
        conditions: [{ type: Synchronizing, status: "False", reason: WaitingForSchedule }]
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no such claim
      status: { conditions: [{ type: Synchronizing, status: "False", reason: Error, message: no such claim }] }
    - name: its mover fails
      is: degraded
      status: { latestMoverStatus: { result: Failed }, conditions: [{ type: Synchronizing, status: "True" }] }
    - { name: first sync, is: pending, status: { conditions: [{ type: Synchronizing, status: "True" }] } }
    - name: routine sync
      is: ready
      status: { lastSyncTime: "2026-03-01T10:00:00Z", conditions: [{ type: Synchronizing, status: "True" }] }
    - name: triggered again
      is: pending
      spec: { trigger: { manual: two } }
      status: { lastSyncTime: "2026-03-01T10:00:00Z", lastManualSync: one }
- kinds: [ReplicationDestination.volsync.backube]
  reportsGeneration: false
  cases:
    - name: waiting for its source
      is: ready
      status: { rsyncTLS: { address: "192.0.2.1" }, conditions: [{ type: Synchronizing, status: "True" }] }

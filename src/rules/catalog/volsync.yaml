kind: ReadinessRules
project: VolSync
readAt: 5ca54da, near v0.15
sources:
  - backube/volsync 5ca54dab (v0.15), the CRDs, api/v1alpha1 and the state machine in statemachine/machine.go
rules:
  - kinds: [ReplicationSource.volsync.backube, ReplicationDestination.volsync.backube]
    steps:
      - degraded: status.reason('Synchronizing') == 'Error'
      - ready: spec.paused
        message: it is paused
      - degraded: status.latestMoverStatus.result == 'Failed'
      - pending: spec.trigger.manual != status.?lastManualSync.orValue('')
        message: the sync that its trigger asks for is not done
      # A routine sync holds nothing up.
      - ready: has(status.lastSyncTime)
      # These wait for the other side, which may be set up later, and Syncthing never finishes.
      - ready: >-
          has(status.syncthing.address) ||
          object.kind == 'ReplicationDestination' && (has(status.rsync.address) || has(status.rsyncTLS.address))
        message: it is listening
      - pending: status.isTrue('Synchronizing')
        message: its first sync is not done

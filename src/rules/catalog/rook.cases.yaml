- kinds: [CephCluster.ceph.rook.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        phase: Ready
        state: Created
        ceph: { health: HEALTH_OK }
        conditions: [{ type: Ready, status: "True", reason: ClusterCreated }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        phase: Ready
        state: Created
        ceph: { health: HEALTH_OK }
        conditions: [{ type: Ready, status: "True", reason: ClusterCreated }]
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        phase: Ready
        state: Created
        ceph: { health: HEALTH_ERR, details: { OSD_FULL: { severity: HEALTH_ERR } } }
    - name: creation failed
      is: degraded
      says: no quorum
      status:
        phase: Progressing
        state: Error
        message: no quorum
        conditions: [{ type: Progressing, status: "False", reason: ClusterProgressing }]
    - name: an update failed
      is: pending
      says: no such image
      status:
        observedGeneration: 1
        phase: Progressing
        state: Error
        message: no such image
        conditions: [{ type: Progressing, status: "False", reason: ClusterProgressing, message: no such image }]
    - name: health checked after an update failed
      is: pending
      says: no such image
      status:
        observedGeneration: 1
        phase: Ready
        state: Created
        ceph: { health: HEALTH_OK }
        conditions: [{ type: Progressing, status: "False", reason: ClusterProgressing, message: no such image }]
    - name: updating
      is: pending
      status: { observedGeneration: 2, phase: Progressing, state: Created, ceph: { health: HEALTH_OK } }
    - { name: health not checked yet, is: pending, status: { observedGeneration: 2, phase: Ready, state: Created } }
    - { name: external, is: ready, status: { phase: Connected, state: Connected, ceph: { health: HEALTH_OK } } }
    - name: advice only
      is: ready
      status:
        observedGeneration: 2
        phase: Ready
        state: Created
        ceph: { health: HEALTH_WARN, details: { POOL_NO_REDUNDANCY: { severity: HEALTH_WARN } } }
    - name: a slow operation in the last day, and advice on placement groups
      is: ready
      status:
        phase: Ready
        ceph: { health: HEALTH_WARN, details: { BLUESTORE_SLOW_OP_ALERT: {}, POOL_TOO_FEW_PGS: {} } }
    - name: operations are slow now
      is: pending
      says: SLOW_OPS
      status: { phase: Ready, ceph: { health: HEALTH_WARN, details: { BLUESTORE_SLOW_OP_ALERT: {}, SLOW_OPS: {} } } }
    - name: health checked during creation
      is: pending
      says: Configuring Ceph OSDs
      status:
        phase: Ready
        state: Created
        ceph: { health: HEALTH_OK }
        conditions: [{ type: Progressing, status: "True", reason: ClusterProgressing, message: Configuring Ceph OSDs }]
    - name: health checked after creation failed
      is: degraded
      says: no such device
      status:
        phase: Ready
        state: Created
        ceph: { health: HEALTH_OK }
        conditions: [{ type: Progressing, status: "False", reason: ClusterProgressing, message: no such device }]
    - name: a release that keeps past conditions
      is: ready
      status:
        phase: Ready
        ceph: { health: HEALTH_OK }
        conditions: [{ type: Progressing, status: "False", reason: ProgressingCompleted }]
    - { name: a release without phases, is: ready, status: { state: Created, ceph: { health: HEALTH_OK } } }
    - { name: updating without phases, is: pending, status: { state: Updating, ceph: { health: HEALTH_OK } } }
    - { name: health alone, is: pending, status: { ceph: { health: HEALTH_OK } } }
    - name: an OSD is down
      is: pending
      says: OSD_DOWN
      status:
        observedGeneration: 2
        phase: Ready
        state: Created
        ceph:
          health: HEALTH_WARN
          details: { RECENT_CRASH: { severity: HEALTH_WARN }, OSD_DOWN: { severity: HEALTH_WARN } }
    - name: unexplained warning
      is: pending
      status: { observedGeneration: 2, phase: Ready, state: Created, ceph: { health: HEALTH_WARN } }
- kinds: [CephBlockPool.ceph.rook.io, CephObjectStore.ceph.rook.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, phase: Ready } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, phase: Ready } }
    - { name: broken, is: degraded, status: { phase: Failure } }
    - { name: an update failed, is: pending, says: Failure, status: { observedGeneration: 1, phase: Failure } }
    - { name: progressing, is: pending, status: { phase: Progressing } }
    - { name: older object store, is: ready, status: { phase: Connected } }
- kinds:
    - CephObjectStoreUser.ceph.rook.io
    - CephObjectStoreAccount.ceph.rook.io
    - CephBucketTopic.ceph.rook.io
    - CephBucketNotification.ceph.rook.io
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, phase: Ready } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, phase: Ready } }
    - { name: broken, is: degraded, status: { observedGeneration: 2, phase: ReconcileFailed } }
    - { name: its store is starting, is: pending, says: ReconcileFailed, status: { phase: ReconcileFailed } }
- kinds: [CephObjectZone.ceph.rook.io]
  cases:
    - { name: broken, is: degraded, status: { phase: ReconcileFailed } }
- kinds: [ObjectBucketClaim.objectbucket.io, ObjectBucket.objectbucket.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Bound } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { phase: Failed } }
    - { name: released, is: pending, status: { phase: Released } }
- kinds: [Driver.csi.ceph.io, OperatorConfig.csi.ceph.io]
  cases:
    - { name: no status yet, is: ready }
- kinds: [CephCluster.ceph.rook.io]
  cases:
    - name: runs the old image
      is: pending
      says: ceph:v19
      spec: { cephVersion: { image: "ceph:v20" } }
      status: { phase: Ready, ceph: { health: HEALTH_OK }, version: { image: "ceph:v19" } }

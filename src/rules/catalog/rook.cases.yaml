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
    - { name: progressing, is: pending, status: { phase: Progressing } }
    - { name: older object store, is: ready, status: { phase: Connected } }
- kinds: [CephObjectStoreUser.ceph.rook.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, phase: Ready } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, phase: Ready } }
    - { name: broken, is: degraded, status: { phase: ReconcileFailed } }
- kinds: [ObjectBucketClaim.objectbucket.io, ObjectBucket.objectbucket.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Bound } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { phase: Failed } }
    - { name: released, is: pending, status: { phase: Released } }

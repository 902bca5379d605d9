- kinds: [PerconaXtraDBCluster.pxc.percona.com]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        state: ready
        size: 5
        ready: 5
        conditions:
          - { type: error, status: "True", reason: ErrorReconcile }
          - { type: initializing, status: "True" }
          - { type: ready, status: "True" }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        state: ready
        size: 5
        ready: 5
        conditions:
          - { type: error, status: "True", reason: ErrorReconcile }
          - { type: initializing, status: "True" }
          - { type: ready, status: "True" }
    - { name: broken, is: degraded, says: no secret, status: { state: error, message: ["Error: no secret"] } }
    - { name: starting, is: pending, status: { observedGeneration: 2, state: initializing } }
    - { name: stopped, is: ready, spec: { pause: true }, status: { observedGeneration: 2, state: paused } }
    - { name: stopping, is: pending, spec: { pause: true }, status: { observedGeneration: 2, state: stopping } }
    - { name: not started again yet, is: pending, status: { state: paused } }
- kinds: [PerconaServerMongoDB.psmdb.percona.com]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        state: ready
        size: 3
        ready: 3
        conditions: [{ type: initializing, status: "True" }, { type: ready, status: "True" }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        state: ready
        size: 3
        ready: 3
        conditions: [{ type: initializing, status: "True" }, { type: ready, status: "True" }]
    - { name: broken, is: degraded, says: no secret, status: { state: error, message: "Error: no secret" } }
    - name: update not begun
      is: pending
      status:
        observedGeneration: 2
        state: ready
        size: 3
        ready: 3
        conditions: [{ type: ready, status: "True" }, { type: pendingSmartUpdate, status: "True" }]
    - { name: stopped, is: ready, spec: { pause: true }, status: { observedGeneration: 2, state: paused } }
- kinds: [PerconaServerMySQL.ps.percona.com]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        state: ready
        mysql: { size: 3, ready: 3 }
        conditions: [{ type: Initializing, status: "False" }, { type: Ready, status: "True" }]
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no secret
      status:
        state: error
        conditions: [{ type: Error, status: "True", reason: ErrorReconcile, message: no secret }]
    - { name: stopped, is: ready, spec: { pause: true }, status: { state: paused } }
    - { name: stopping, is: pending, spec: { pause: true }, status: { state: stopping } }
    - { name: not started again yet, is: pending, status: { state: paused } }
- kinds: [PerconaPGCluster.pgv2.percona.com]
  cases:
    - name: healthy
      is: ready
      spec: { instances: [{ name: main, replicas: 3 }] }
      status:
        observedGeneration: 2
        state: ready
        postgres: { size: 3, ready: 3, instances: [{ name: main, size: 3, ready: 3 }] }
        conditions:
          - { type: PGBackRestRepoHostReady, status: "True", observedGeneration: 2 }
          - { type: ReadyForBackup, status: "True" }
    - { name: no status yet, is: pending, spec: { instances: [{ name: main, replicas: 3 }] } }
    - name: stale
      is: pending
      spec: { instances: [{ name: main, replicas: 3 }] }
      status:
        observedGeneration: 1
        state: ready
        postgres: { size: 3, ready: 3, instances: [{ name: main, size: 3, ready: 3 }] }
        conditions:
          - { type: PGBackRestRepoHostReady, status: "True", observedGeneration: 1 }
          - { type: ReadyForBackup, status: "True" }
    - { name: broken, is: pending, status: { observedGeneration: 2, state: initializing } }
    - name: scaling up
      is: pending
      spec: { instances: [{ name: main, replicas: 3 }] }
      status:
        observedGeneration: 2
        state: ready
        postgres: { size: 2, ready: 2, instances: [{ name: main, size: 2, ready: 2 }] }
    - { name: stopped, is: ready, spec: { pause: true }, status: { observedGeneration: 2, state: paused } }
    - { name: stopping, is: pending, spec: { pause: true }, status: { observedGeneration: 2, state: stopping } }
    - { name: not started again yet, is: pending, status: { state: paused } }
    - { name: unmanaged, is: ready, spec: { unmanaged: true }, status: { observedGeneration: 2, state: ready } }
- kinds:
    - PerconaXtraDBClusterBackup.pxc.percona.com
    - PerconaXtraDBClusterRestore.pxc.percona.com
    - PerconaPGBackup.pgv2.percona.com
    - PerconaPGRestore.pgv2.percona.com
    - PerconaServerMySQLBackup.ps.percona.com
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: Succeeded } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, status: { state: Failed } }
    - { name: starting, is: pending, status: { state: Starting } }
    - name: MySQL backup error
      is: failed
      says: no such storage
      status: { state: Error, stateDescription: no such storage }
- kinds: [PerconaServerMySQLRestore.ps.percona.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: Succeeded } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, status: { state: Failed } }
    - { name: will be retried, is: degraded, status: { state: Error, stateDescription: no such backup } }
- kinds: [PerconaServerMongoDBBackup.psmdb.percona.com, PerconaServerMongoDBRestore.psmdb.percona.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: ready } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: access denied, status: { state: error, error: access denied } }
    - { name: rejected, is: degraded, status: { state: rejected } }
    - { name: running, is: pending, status: { state: running } }
- kinds: [PerconaPGUpgrade.pgv2.percona.com]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: Progressing, status: "False", reason: PGUpgradeCompleted }
          - { type: Succeeded, status: "True", reason: PGUpgradeSucceeded }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions:
          - { type: Progressing, status: "False", reason: PGUpgradeCompleted }
          - { type: Succeeded, status: "True", reason: PGUpgradeSucceeded }
    - name: broken
      is: failed
      status: { observedGeneration: 2, conditions: [{ type: Succeeded, status: "False", reason: PGUpgradeFailed }] }
    - name: wrong version
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Progressing, status: "False", reason: PGUpgradeInvalidForCluster }]
    - name: stopping the cluster
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Progressing, status: "False", reason: PGClusterNotShutdown }]
- kinds: [PerconaServerMySQLClusterSet.ps.percona.com]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: ClusterSetBootstrapped, status: "True" }
          - { type: Ready, status: "True", reason: ClusterSetHealthy }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status: { conditions: [{ type: ErrorReconcile, status: "True", reason: ErrorReconcile, message: access denied }] }
    - name: switching over
      is: pending
      status: { conditions: [{ type: Ready, status: "True" }, { type: SwitchoverInProgress, status: "True" }] }
- kinds: [PerconaServerMongoDBClusterSync.psmdb.percona.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, spec: { mode: running }, status: { state: running } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, says: oplog lost, status: { state: failed, error: oplog lost } }
    - { name: out of reach, is: pending, says: not ready, status: { state: running, error: not ready } }
    - { name: not finalized yet, is: pending, spec: { mode: finalized }, status: { state: running } }
    - { name: finalized, is: ready, spec: { mode: finalized }, status: { state: finalized } }

- kinds: [Cluster.postgresql.cnpg.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      spec: { instances: 3 }
      status:
        phase: Cluster in healthy state
        instances: 3
        readyInstances: 3
        currentPrimary: db-1
        targetPrimary: db-1
        conditions:
          - { type: Ready, status: "True", reason: ClusterIsReady }
          - { type: ContinuousArchiving, status: "True" }
          - { type: ConsistentSystemID, status: "True" }
    - { name: no status yet, is: pending, spec: { instances: 3 } }
    - name: broken
      is: degraded
      says: no PVC is left
      status: { phase: Cluster is unrecoverable and needs manual intervention, phaseReason: no PVC is left }
    - name: a managed role cannot be made
      is: degraded
      says: reader does not exist
      status:
        phase: Cluster in healthy state
        managedRolesStatus: { cannotReconcile: { app: [role reader does not exist] } }
    - name: unknown plugin
      is: degraded
      status: { phase: Cluster cannot proceed to reconciliation due to an unknown plugin being required }
    - name: hibernated
      is: pending
      says: hibernated
      status:
        phase: Cluster in healthy state
        instances: 3
        conditions: [{ type: Ready, status: "True" }, { type: cnpg.io/hibernation, status: "True", reason: Hibernated }]
    - name: hibernated on request
      is: ready
      metadata: { annotations: { cnpg.io/hibernation: "on" } }
      status:
        phase: Cluster in healthy state
        instances: 3
        conditions: [{ type: cnpg.io/hibernation, status: "True", reason: Hibernated }]
    - name: going into hibernation
      is: pending
      metadata: { annotations: { cnpg.io/hibernation: "on" } }
      status:
        phase: Cluster in healthy state
        conditions: [{ type: cnpg.io/hibernation, status: "False", reason: DeletingPods }]
    - name: bootstrapping
      is: pending
      spec: { instances: 3 }
      status:
        phase: Setting up primary
        instances: 1
        conditions: [{ type: Ready, status: "False", reason: ClusterIsNotReady }]
    - name: archiving fails
      is: degraded
      status:
        phase: Cluster in healthy state
        conditions:
          - { type: Ready, status: "True" }
          - { type: ContinuousArchiving, status: "False", reason: ContinuousArchivingFailing, message: exit status 2 }
    - name: not Ready despite the phase
      is: pending
      status:
        phase: Cluster in healthy state
        conditions: [{ type: Ready, status: "False", reason: ClusterIsNotReady }]
    - name: switchover requested
      is: pending
      status: { phase: Cluster in healthy state, currentPrimary: db-1, targetPrimary: db-2 }
    - name: scaled up just now
      is: pending
      spec: { instances: 3 }
      status:
        phase: Cluster in healthy state
        instances: 2
        readyInstances: 2
        conditions: [{ type: Ready, status: "True" }]
    - name: no instance is ready
      is: pending
      spec: { instances: 3 }
      status: { phase: Cluster in healthy state, instances: 3, conditions: [{ type: Ready, status: "True" }] }
    - name: a backup is running
      is: ready
      spec: { instances: 3 }
      status:
        phase: Cluster in healthy state
        instances: 3
        readyInstances: 3
        conditions:
          - { type: Ready, status: "True" }
          - { type: LastBackupSucceeded, status: "False", reason: BackupStarted }
- kinds: [Backup.postgresql.cnpg.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: completed } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: access denied, status: { phase: failed, error: access denied } }
    - { name: archiving fails, is: degraded, status: { phase: walArchivingFailing } }
    - { name: running, is: pending, status: { phase: running } }
- kinds: [ScheduledBackup.postgresql.cnpg.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { lastCheckTime: "2026-01-05T10:00:00Z" } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { error: invalid schedule } }
    - { name: suspended, is: ready, spec: { suspend: true } }
- kinds: [Pooler.postgresql.cnpg.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, spec: { instances: 3 }, status: { phase: active, instances: 3 } }
    - { name: no status yet, is: pending, spec: { instances: 3 } }
    - name: broken
      is: degraded
      says: no such catalog
      spec: { instances: 3 }
      status: { phase: failed, phaseReason: no such catalog, instances: 3 }
    - { name: paused, is: pending, spec: { instances: 3 }, status: { phase: paused, instances: 3 } }
    - { name: before phases, is: ready, spec: { instances: 3 }, status: { instances: 3 } }
    - { name: scaling, is: pending, spec: { instances: 3 }, status: { phase: active, instances: 1 } }
- kinds:
    - Database.postgresql.cnpg.io
    - DatabaseRole.postgresql.cnpg.io
    - Publication.postgresql.cnpg.io
    - Subscription.postgresql.cnpg.io
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, applied: true } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, applied: true } }
    - { name: broken, is: degraded, says: permission denied, status: { applied: false, message: permission denied } }
    - { name: on a replica cluster, is: pending, status: { message: the cluster is not a primary } }
- kinds: [ObjectStore.barmancloud.cnpg.io]
  cases:
    - { name: unused, is: ready }
    - name: holds a backup
      is: ready
      status: { serverRecoveryWindow: { db: { lastSuccessfulBackupTime: "2026-01-05T10:00:00Z" } } }
- kinds: [Cluster.postgresql.cnpg.io]
  cases:
    - name: has not seen the new image
      is: pending
      says: pg:17.2
      spec: { imageName: "example.com/pg:17.2" }
      status:
        phase: Cluster in healthy state
        currentPrimary: x-1
        image: example.com/pg:17.1
        pgDataImageInfo: { image: "example.com/pg:17.1", majorVersion: 17 }
    - name: before a major upgrade
      is: pending
      says: pg:17.1
      spec: { imageName: "example.com/pg:18.0" }
      status:
        phase: Cluster in healthy state
        currentPrimary: x-1
        image: example.com/pg:18.0
        pgDataImageInfo: { image: "example.com/pg:17.1", majorVersion: 17 }
    - name: has not seen the new major version
      is: pending
      spec: { imageCatalogRef: { major: 18 } }
      status:
        phase: Cluster in healthy state
        currentPrimary: x-1
        image: example.com/pg:17.1
        pgDataImageInfo: { image: "example.com/pg:17.1", majorVersion: 17 }
    - name: its primary runs the old image
      is: pending
      says: the primary x-1
      spec: { imageName: "example.com/pg:17.2" }
      status:
        phase: Cluster in healthy state
        currentPrimary: x-1
        image: example.com/pg:17.2
        pgDataImageInfo: { image: "example.com/pg:17.2", majorVersion: 17 }
      beside:
        - apiVersion: v1
          kind: Pod
          metadata: { name: x-1, namespace: shop, generation: 5 }
          spec: { containers: [{ image: "example.com/pg:17.1" }] }
    - name: its primary runs the new image from a mirror
      is: ready
      spec: { imageName: "example.com/pg:17.2" }
      status:
        phase: Cluster in healthy state
        currentPrimary: x-1
        image: example.com/pg:17.2
        pgDataImageInfo: { image: "example.com/pg:17.2", majorVersion: 17 }
      beside:
        - apiVersion: v1
          kind: Pod
          metadata: { name: x-1, namespace: shop, generation: 5 }
          spec: { containers: [{ image: "mirror.example.com/pg:17.2" }] }
- kinds: [Pooler.postgresql.cnpg.io]
  cases:
    - name: paused as asked
      is: ready
      says: paused
      spec: { pgbouncer: { paused: true } }
      status: { phase: paused, instances: 1 }

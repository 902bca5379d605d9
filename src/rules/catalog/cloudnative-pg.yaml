kind: ReadinessRules
project: CloudNativePG
readAt: v1.30.0
sources:
  - cloudnative-pg/cloudnative-pg v1.30.0, api/v1/{cluster,backup,scheduledbackup,pooler}_types.go,
    api/v1/{database,databaserole,publication}_types.go and api/v1/{backup,database}_funcs.go
  - cloudnative-pg/cloudnative-pg v1.30.0, internal/controller/{cluster,backup,scheduledbackup}_controller.go,
    internal/controller/pooler_status.go, pkg/resources/status/transactions.go and pkg/management/postgres/backup.go
  - cloudnative-pg/cloudnative-pg a95a534db, pkg/reconciler/hibernation/status.go,
    internal/controller/cluster_image.go, internal/management/controller/roles/runnable.go and the FailoverQuorum CRD
  - cloudnative-pg/plugin-barman-cloud 009a66e782, api/v1/objectstore_types.go
rules:
  # A Cluster reports no generation, so its troubles are degraded: they may be about the spec before this one.
  - kinds: [Cluster.postgresql.cnpg.io]
    detail: status.phaseReason
    steps:
      # Hibernation removes the pods without a phase of its own.
      - ready: metadata.annotations['cnpg.io/hibernation'] == 'on' && status.isTrue('cnpg.io/hibernation')
        message: it is hibernated, as its annotation asks
      - pending: metadata.annotations['cnpg.io/hibernation'] == 'on'
        message: it is not hibernated yet
      - pending: status.isTrue('cnpg.io/hibernation')
        message: it is still hibernated
      - degraded: >-
          status.phase.startsWith('Cluster cannot ') || status.phase in [
          'Cluster is unrecoverable and needs manual intervention', 'Cluster has incomplete or invalid image catalog',
          'Unable to create required cluster objects', 'Invalid cluster definition', 'Failing over']
      - pending: status.phase != 'Cluster in healthy state'
      - degraded: status.isFalse('ContinuousArchiving')
      - each: status.managedRolesStatus.cannotReconcile
        degraded: size(item) > 0
        message: "a managed role cannot be reconciled: ${item[0]}"
      - pending: status.isFalse('Ready')
      - pending: status.currentPrimary != status.targetPrimary
      # A new image goes first into the status, and the phase does not change until later.
      - pending: "!has(spec.imageCatalogRef) && status.image != spec.imageName"
      # The image of the data directory stays behind until a major upgrade is over.
      - pending: status.pgDataImageInfo.image != status.image
      - pending: status.pgDataImageInfo.majorVersion != spec.imageCatalogRef.major
      # The primary is the last to be updated. Admission may change an image's registry, or add a digest.
      - each: "has(status.image) ? lookUp('Pod', status.currentPrimary) : []"
        pending: >-
          [status.image.split('/')].exists(parts, !item.spec.containers.exists(c,
          c.image.contains(parts[size(parts) - 1]) || c.image.contains('@') && !status.image.contains('@')))
        message: the primary ${item.metadata.name} does not run the new image yet
      - pending: has(status.instances) && status.?readyInstances.orValue(0) != spec.?instances.orValue(status.instances)
        message: ${status.?readyInstances.orValue(0)} instances are ready
      - ready: status.phase == 'Cluster in healthy state' || status.isTrue('Ready')
  - kinds: [Backup.postgresql.cnpg.io]
    detail: status.error
    finishes: true
    steps:
      - failed: status.phase == 'failed'
      # The controller keeps looking at a backup in these phases.
      - degraded: status.phase in ['walArchivingFailing', 'invalid backup definition']
      - ready: status.phase == 'completed'
  - kinds: [ScheduledBackup.postgresql.cnpg.io]
    steps:
      - degraded: status.error != ''
      # A suspended schedule has nothing to do, and is skipped before any status is written.
      - ready: spec.suspend || has(status.lastCheckTime) || has(status.lastScheduleTime)
  - kinds: [Pooler.postgresql.cnpg.io]
    detail: status.phaseReason
    note: "spec.pgbouncer.paused ? 'it is paused' : ''"
    steps:
      - degraded: status.phase == 'failed' || status.error != ''
      - pending: "status.phase != (spec.?pgbouncer.?paused.orValue(false) ? 'paused' : 'active')"
      # Older releases have no phase. The count is of the pods that exist: their readiness is not reported.
      - ready: size(status) > 0 && status.?instances.orValue(0) == spec.?instances.orValue(1)
  - kinds:
      - Database.postgresql.cnpg.io
      - DatabaseRole.postgresql.cnpg.io
      - Publication.postgresql.cnpg.io
      - Subscription.postgresql.cnpg.io
    detail: status.message
    steps:
      - degraded: status.applied == false
      - ready: status.applied
withoutStatus:
  - ImageCatalog.postgresql.cnpg.io
  - ClusterImageCatalog.postgresql.cnpg.io
  # These two use their status to keep records, which say nothing of health.
  - FailoverQuorum.postgresql.cnpg.io
  - ObjectStore.barmancloud.cnpg.io

kind: ReadinessRules
project: Crunchy Postgres
readAt: 0fbac30, near v6.0
sources:
  - CrunchyData/postgres-operator 0fbac3062 (v6.0), pkg/apis/postgres-operator.crunchydata.com/v1beta1 and
    internal/controller/{postgrescluster,pgupgrade,standalone_pgadmin}/
rules:
  # There is no Ready condition, so the counts of pods decide.
  - kinds: [PostgresCluster.postgres-operator.crunchydata.com]
    # The change that pauses a cluster is never recorded as observed.
    ignoreGeneration: true
    note: "spec.paused ? 'it is paused' : ''"
    steps:
      - pending: >-
          status.?observedGeneration.orValue(0) <
          metadata.generation - (status.reason('Progressing') == 'Paused' && has(status.instances) ? 1 : 0)
        message: the operator has not acted on the present spec
      - degraded: status.isFalse('PostgresDataInitialized') || status.isTrue('PersistentVolumeResizeError')
      - pending: status.isTrue('PGBackRestoreProgressing') || status.isTrue('PersistentVolumeResizing')
      - ready: spec.shutdown && status.?instances.orValue([]).all(set, set.?replicas.orValue(0) == 0)
        message: it is stopped, as its spec asks
      - pending: spec.shutdown
      # An instance set with no name is named after its place in the list.
      - each: spec.instances
        pending: >-
          !status.?instances.orValue([]).exists(set,
          (set.name == item.?name.orValue('') || item.?name.orValue('') == '' && set.name.matches('^[0-9]+$')) &&
          ['replicas', 'readyReplicas', 'updatedReplicas'].all(k, set[?k].orValue(0) == item.?replicas.orValue(1)))
        message: not all pods of instance set ${item.name} are ready and up to date
      - pending: >-
          has(spec.proxy.pgBouncer) &&
          status.?proxy.?pgBouncer.?readyReplicas.orValue(0) < spec.proxy.pgBouncer.?replicas.orValue(1)
        message: not all PgBouncer pods are ready
      - pending: status.isFalse('PGBackRestRepoHostReady')
      - ready: size(status.instances) > 0
        message: all of its instances are ready
  - kinds: [PGUpgrade.postgres-operator.crunchydata.com]
    finishes: true
    steps:
      - failed: status.reason('Succeeded') == 'PGUpgradeFailed'
      - ready: status.isTrue('Succeeded')
      - degraded: status.reason('Progressing') in ['PGUpgradeInvalid', 'PGUpgradeInvalidForCluster']
      - pending: status.isFalse('Progressing')
byConvention: [PGAdmin.postgres-operator.crunchydata.com]

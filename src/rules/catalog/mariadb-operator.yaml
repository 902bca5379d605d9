kind: ReadinessRules
project: MariaDB Operator
readAt: 8970edf, near 26.6
sources:
  - mariadb-operator/mariadb-operator 8970edf8 (26.6), the CRDs, api/v1alpha1/condition_types.go, pkg/condition/ and
    the statuses set in internal/controller/
rules:
  - kinds: [MariaDB.k8s.mariadb.com, MaxScale.k8s.mariadb.com]
    steps:
      - ready: spec.suspend && status.reason('Ready') == 'Suspended'
        message: it is suspended, as its spec asks
      - degraded: status.isFalse('Ready') && status.reason('Ready').matches('(Error|Failed)$')
      # Under the other strategies, old pods stay until someone deletes them.
      - pending: >-
          status.reason('Ready') == 'PendingUpdate' &&
          !(spec.?updateStrategy.?type.orValue('') in ['OnDelete', 'Never'])
      - pending: status.isFalse('GaleraReady') || status.isFalse('PrimarySwitched')
      - ready: status.isTrue('Ready')
  - kinds:
      - Connection.k8s.mariadb.com
      - Database.k8s.mariadb.com
      - ExternalMariaDB.k8s.mariadb.com
      - Grant.k8s.mariadb.com
      - User.k8s.mariadb.com
    steps:
      # Every error has the reason Failed, so a server that is starting looks like a mistake.
      - ready: status.isTrue('Ready')
  - kinds: [Backup.k8s.mariadb.com, PhysicalBackup.k8s.mariadb.com, Restore.k8s.mariadb.com, SqlJob.k8s.mariadb.com]
    steps:
      # Complete is True after a failure too. The last run of a schedule may be followed by a better one.
      - failed: "!has(spec.schedule) && status.reason('Complete') in ['JobFailed', 'SnapshotFailed']"
      - degraded: status.reason('Complete').endsWith('Failed') || status.message('Complete') == 'Failed'
      - ready: status.isTrue('Complete')
      - ready: has(spec.schedule) && status.hasCondition('Complete')
        message: it is scheduled
withoutStatus: [PointInTimeRecovery.k8s.mariadb.com]

kind: ReadinessRules
project: Percona Operators
readAt: v1.19.0
sources:
  - percona/percona-xtradb-cluster-operator v1.19.0, pkg/apis/pxc/v1, pkg/controller/pxc/status.go and
    pkg/controller/{pxcbackup,pxcrestore}/controller.go
  - percona/percona-server-mongodb-operator v1.22.0, pkg/apis/psmdb/v1, pkg/controller/perconaservermongodb/status.go
    and the controllers in pkg/controller/perconaservermongodb{backup,restore}
  - percona/percona-server-mongodb-operator b15af5003, pkg/controller/perconaservermongodbclustersync
  - percona/percona-postgresql-operator v3.0.0, pkg/apis/pgv2.percona.com/v2, percona/controller/pgcluster/status.go,
    percona/controller/pgupgrade/controller.go and internal/controller/pgupgrade/pgupgrade_controller.go
  - percona/percona-server-mysql-operator v1.2.0, api/v1, pkg/controller/ps/status.go and
    pkg/controller/{psbackup,psrestore,psclusterset}/controller.go
# spec.pause stops a cluster's pods. The operator goes on reconciling it.
rules:
  # The conditions of XtraDB and MongoDB clusters are a history in which old errors stay True, so the state decides.
  - kinds: [PerconaXtraDBCluster.pxc.percona.com]
    detail: status.message.join('; ')
    steps:
      - degraded: status.state == 'error'
      - ready: spec.pause && status.state == 'paused'
        message: it is stopped, as its spec asks
      - pending: spec.pause || status.ready < status.size
      - ready: status.state == 'ready'
  - kinds: [PerconaServerMongoDB.psmdb.percona.com]
    detail: status.message
    steps:
      - degraded: status.state == 'error'
      - ready: spec.pause && status.state == 'paused'
        message: it is stopped, as its spec asks
      - pending: spec.pause || status.ready < status.size || status.isTrue('pendingSmartUpdate')
      - ready: status.state == 'ready'
  - kinds: [PerconaServerMySQL.ps.percona.com]
    detail: status.message('Error')
    steps:
      - degraded: status.state == 'error'
      - ready: spec.pause && status.state == 'paused'
        message: it is stopped, as its spec asks
      - pending: spec.pause || status.mysql.ready < status.mysql.size
      - ready: status.state == 'ready'
  - kinds: [PerconaPGCluster.pgv2.percona.com]
    note: "spec.unmanaged ? 'it is unmanaged' : ''"
    steps:
      - ready: spec.pause && status.state == 'paused'
        message: it is stopped, as its spec asks
      # The state only counts the pods that exist, so it does not notice an instance that is still to be created.
      - each: spec.instances
        pending: status.postgres.instances.exists(s, s.name == item.name && s.ready < item.?replicas.orValue(1))
        message: not all pods of instance set ${item.name} are ready
      - pending: spec.pause
      - ready: status.state == 'ready'
  - kinds:
      - PerconaXtraDBClusterBackup.pxc.percona.com
      - PerconaXtraDBClusterRestore.pxc.percona.com
      - PerconaPGBackup.pgv2.percona.com
      - PerconaPGRestore.pgv2.percona.com
      - PerconaServerMySQLBackup.ps.percona.com
    detail: status.?error.orValue(status.?comments.orValue(status.?stateDescription.orValue('')))
    finishes: true
    steps:
      - failed: status.state in ['Failed', 'Error']
      - ready: status.state == 'Succeeded'
  - kinds: [PerconaServerMySQLRestore.ps.percona.com]
    detail: status.stateDescription
    finishes: true
    steps:
      - failed: status.state == 'Failed'
      # Unlike a backup, a restore in Error is started again.
      - degraded: status.state == 'Error'
      - ready: status.state == 'Succeeded'
  - kinds: [PerconaServerMongoDBBackup.psmdb.percona.com, PerconaServerMongoDBRestore.psmdb.percona.com]
    detail: status.error
    finishes: true
    steps:
      - failed: status.state == 'error'
      - degraded: status.state == 'rejected'
      - ready: status.state == 'ready'
  - kinds: [PerconaServerMongoDBClusterSync.psmdb.percona.com]
    detail: status.error
    steps:
      - degraded: status.state == 'failed'
      # The error also says that the sync tool is starting, or that a backup is in the way.
      - pending: has(status.error)
      - ready: status.state == spec.?mode.orValue('running')
  - kinds: [PerconaPGUpgrade.pgv2.percona.com]
    finishes: true
    steps:
      - failed: status.isFalse('Succeeded') && status.reason('Succeeded') == 'PGUpgradeFailed'
      - ready: status.isTrue('Succeeded')
      - degraded: status.reason('Progressing') in ['PGUpgradeInvalid', 'PGUpgradeInvalidForCluster']
  - kinds: [PerconaServerMySQLClusterSet.ps.percona.com]
    steps:
      - degraded: status.isTrue('ErrorReconcile') || status.isTrue('ReplicaManagementFailure')
      - pending: status.isTrue('SwitchoverInProgress')
      - ready: status.isTrue('Ready')

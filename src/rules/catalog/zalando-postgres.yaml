kind: ReadinessRules
project: Zalando Postgres Operator
readAt: v2.0.1
sources:
  - zalando/postgres-operator v2.0.1, pkg/apis/acid.zalan.do/v1/{const,postgresql_type,marshal}.go,
    pkg/cluster/{cluster,sync}.go and pkg/controller/postgresql.go
rules:
  - kinds: [postgresql.acid.zalan.do]
    steps:
      # The periodic sync can recover from a failure, and no generation says which spec was invalid.
      - degraded: status.PostgresClusterStatus in ['CreateFailed', 'UpdateFailed', 'SyncFailed', 'Invalid']
      - ready: status.PostgresClusterStatus == 'Running'
withoutStatus: [OperatorConfiguration.acid.zalan.do, PostgresTeam.acid.zalan.do]

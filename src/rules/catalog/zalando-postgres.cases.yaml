- kinds: [postgresql.acid.zalan.do]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { PostgresClusterStatus: Running } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { PostgresClusterStatus: CreateFailed } }
    - { name: sync failed, is: degraded, status: { PostgresClusterStatus: SyncFailed } }
    - { name: invalid, is: degraded, status: { PostgresClusterStatus: Invalid } }
    - { name: updating, is: pending, status: { PostgresClusterStatus: Updating } }

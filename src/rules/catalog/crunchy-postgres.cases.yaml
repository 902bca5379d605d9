- kinds: [PostgresCluster.postgres-operator.crunchydata.com]
  cases:
    - name: healthy
      is: ready
      spec: { instances: [{ name: a, replicas: 2 }] }
      status: { observedGeneration: 2, instances: [{ name: a, replicas: 2, readyReplicas: 2, updatedReplicas: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { instances: [{ name: a, replicas: 2 }] }
      status: { observedGeneration: 1, instances: [{ name: a, replicas: 2, readyReplicas: 2, updatedReplicas: 2 }] }
    - name: broken
      is: degraded
      says: RestoreFailed
      spec: { instances: [{ name: a, replicas: 2 }] }
      status:
        observedGeneration: 2
        instances: [{ name: a, replicas: 2, readyReplicas: 2, updatedReplicas: 2 }]
        conditions: [{ type: PostgresDataInitialized, status: "False", reason: PGBackRestRestoreFailed }]
    - name: updating
      is: pending
      says: instance set a
      spec: { instances: [{ name: a, replicas: 2 }] }
      status: { observedGeneration: 2, instances: [{ name: a, replicas: 2, readyReplicas: 2, updatedReplicas: 1 }] }
    - name: with a set that has no name
      is: ready
      spec: { instances: [{ replicas: 2 }] }
      status: { observedGeneration: 2, instances: [{ name: "00", replicas: 2, readyReplicas: 2, updatedReplicas: 2 }] }
    - name: its proxy is starting
      is: pending
      says: PgBouncer
      spec: { instances: [{ name: a, replicas: 2 }], proxy: { pgBouncer: {} } }
      status: { observedGeneration: 2, instances: [{ name: a, replicas: 2, readyReplicas: 2, updatedReplicas: 2 }] }
    - name: paused
      is: ready
      says: paused
      spec: { instances: [{ name: a, replicas: 2 }], paused: true }
      status:
        observedGeneration: 1
        instances: [{ name: a, replicas: 2, readyReplicas: 2, updatedReplicas: 2 }]
        conditions: [{ type: Progressing, status: "False", reason: Paused, observedGeneration: 2 }]
    - name: shut down
      is: ready
      spec: { instances: [{ name: a, replicas: 2 }], shutdown: true }
      status: { observedGeneration: 2, instances: [{ name: a }] }
- kinds: [PGUpgrade.postgres-operator.crunchydata.com]
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Succeeded, status: "True", observedGeneration: 2 }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Succeeded, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: failed
      status: { conditions: [{ type: Succeeded, status: "False", reason: PGUpgradeFailed, observedGeneration: 2 }] }
- kinds: [PGAdmin.postgres-operator.crunchydata.com]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2 } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1 } }
    - { name: broken, is: pending, status: {} }

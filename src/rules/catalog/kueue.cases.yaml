- kinds:
    - ClusterQueue.kueue.x-k8s.io
    - LocalQueue.kueue.x-k8s.io
    - AdmissionCheck.kueue.x-k8s.io
    - MultiKueueCluster.kueue.x-k8s.io
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Active, status: "True", observedGeneration: 2 }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Active, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      says: FlavorNotFound
      status: { conditions: [{ type: Active, status: "False", reason: FlavorNotFound, observedGeneration: 2 }] }
    - name: held
      is: ready
      says: stopped
      spec: { stopPolicy: Hold }
      status: { conditions: [{ type: Active, status: "False", reason: Stopped, observedGeneration: 2 }] }
    - name: still held
      is: pending
      status: { conditions: [{ type: Active, status: "False", reason: Stopped, observedGeneration: 2 }] }
- kinds: [Workload.kueue.x-k8s.io]
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Admitted, status: "True", observedGeneration: 2 }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Admitted, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: failed
      status:
        conditions:
          - { type: Admitted, status: "True", observedGeneration: 2 }
          - { type: Finished, status: "True", reason: Failed, observedGeneration: 2 }
    - name: queued
      is: pending
      says: no quota
      status:
        conditions:
          - { type: QuotaReserved, status: "False", reason: Pending, message: no quota, observedGeneration: 2 }

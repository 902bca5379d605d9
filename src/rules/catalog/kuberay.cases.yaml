- kinds: [RayCluster.ray.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      spec: { workerGroupSpecs: [{ replicas: 2 }] }
      status: { state: ready, desiredWorkerReplicas: 2, readyWorkerReplicas: 2, observedGeneration: 1 }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no quota
      status:
        state: ready
        desiredWorkerReplicas: 2
        readyWorkerReplicas: 2
        conditions: [{ type: ReplicaFailure, status: "True", message: no quota }]
    - name: lost a worker
      is: pending
      says: "1 of 2"
      status: { state: ready, desiredWorkerReplicas: 2, readyWorkerReplicas: 1 }
    - name: being scaled up
      is: pending
      spec: { workerGroupSpecs: [{ replicas: 3 }] }
      status: { state: ready, desiredWorkerReplicas: 2, readyWorkerReplicas: 2 }
    - { name: only a head, is: ready, spec: { workerGroupSpecs: [] }, status: { state: ready } }
    - { name: suspended, is: ready, spec: { suspend: true }, status: { state: suspended } }
- kinds: [RayService.ray.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        activeServiceStatus: { applicationStatuses: { a: { status: RUNNING, message: import error } } }
        conditions: [{ type: Ready, status: "True", observedGeneration: 1 }]
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: import error
      status:
        pendingServiceStatus: { applicationStatuses: { a: { status: DEPLOY_FAILED, message: import error } } }
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
    - name: upgrading
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: UpgradeInProgress, status: "True", observedGeneration: 2 }
    - name: deploying in place
      is: pending
      status:
        activeServiceStatus: { applicationStatuses: { a: { status: DEPLOYING, message: import error } } }
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
- kinds: [RayJob.ray.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { jobDeploymentStatus: Complete, jobStatus: SUCCEEDED } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: exit 1, status: { jobDeploymentStatus: Failed, message: exit 1 } }
    - { name: stopped, is: failed, status: { jobDeploymentStatus: Complete, jobStatus: STOPPED } }
    - { name: running, is: pending, status: { jobDeploymentStatus: Running } }

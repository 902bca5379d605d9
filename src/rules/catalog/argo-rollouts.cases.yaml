- kinds: [Rollout.argoproj.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Healthy
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "True", reason: NewReplicaSetAvailable }
          - { type: Completed, status: "True" }
          - { type: Healthy, status: "True" }
          - { type: Paused, status: "False" }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: "1"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Healthy
    - name: broken
      is: failed
      says: metric errors failed
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: old
        phase: Degraded
        abort: true
        conditions: [{ type: Progressing, status: "False", reason: RolloutAborted, message: metric errors failed }]
    - name: the template and the count changed together
      is: pending
      spec: { replicas: 3 }
      status: { observedGeneration: "2", replicas: 5, updatedReplicas: 5, availableReplicas: 5, phase: Healthy }
    - name: the template and the count changed together, after an abort
      is: degraded
      spec: { replicas: 3 }
      status:
        observedGeneration: "2"
        replicas: 5
        phase: Degraded
        abort: true
        conditions: [{ type: Progressing, status: "False", reason: RolloutAborted }]
    - name: a canary of an early release
      is: ready
      status: { replicas: 1, updatedReplicas: 1, availableReplicas: 1, currentPodHash: new, canary: { stableRS: new } }
    - name: an earlier abort
      is: pending
      status:
        observedGeneration: "1"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: old
        phase: Degraded
        abort: true
        conditions: [{ type: Progressing, status: "False", reason: RolloutAborted, message: metric errors failed }]
    - name: aborted with a referenced workload
      is: degraded
      spec: { workloadRef: { kind: Deployment, name: web } }
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: old
        phase: Degraded
        abort: true
        conditions: [{ type: Progressing, status: "False", reason: RolloutAborted, message: metric errors failed }]
    - name: referenced workload changed
      is: pending
      spec: { workloadRef: { kind: Deployment, name: web } }
      metadata: { annotations: { rollout.argoproj.io/workload-generation: "4" } }
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Healthy
        workloadObservedGeneration: "3"
    - name: missing service
      is: degraded
      says: service web not found
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Degraded
        message: service web not found
        conditions: [{ type: InvalidSpec, status: "True" }]
    - name: over quota
      is: degraded
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Progressing
        conditions: [{ type: ReplicaFailure, status: "True", reason: FailedCreate, message: exceeded quota }]
    - name: paused at a step
      is: pending
      says: paused
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Paused
        controllerPause: true
        pauseConditions: [{ reason: CanaryPauseStep }]
    - name: resuming
      is: pending
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Paused
        controllerPause: true
    - name: progressing
      is: pending
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        phase: Progressing
        message: more replicas need to be updated
    - name: no phase and healthy
      is: ready
      spec: { strategy: { canary: {} } }
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
    - name: no phase and timed out
      is: degraded
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        conditions: [{ type: Progressing, status: "False", reason: ProgressDeadlineExceeded }]
    - name: no phase and updating
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
    - name: no phase and old pods
      is: pending
      spec: { strategy: { canary: {} } }
      status:
        observedGeneration: "2"
        replicas: 2
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
    - name: no phase and not switched
      is: pending
      spec: { strategy: { blueGreen: {} } }
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: new
        blueGreen: { activeSelector: old }
    - name: no phase and not promoted
      is: pending
      status:
        observedGeneration: "2"
        replicas: 1
        updatedReplicas: 1
        availableReplicas: 1
        currentPodHash: new
        stableRS: old
- kinds: [AnalysisRun.argoproj.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Successful } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: too many errors, status: { phase: Failed, message: too many errors } }
    - { name: inconclusive, is: failed, status: { phase: Inconclusive } }
    - { name: running, is: pending, status: { phase: Running } }
- kinds: [Experiment.argoproj.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Successful } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: deadline passed, status: { phase: Failed, message: deadline passed } }
    - name: invalid
      is: degraded
      status: { conditions: [{ type: InvalidSpec, status: "True", message: no selector }] }
    - name: running
      is: pending
      spec: { duration: "5m" }
      status: { phase: Running, availableAt: "2026-03-01T10:00:00Z" }
    - { name: open-ended, is: ready, status: { phase: Running, availableAt: "2026-03-01T10:00:00Z" } }
- kinds: [Rollout.argoproj.io]
  cases:
    - name: paused with nothing to roll out
      is: ready
      says: paused
      spec: { paused: true }
      status: { phase: Paused, stableRS: a, currentPodHash: a, replicas: 1, updatedReplicas: 1, availableReplicas: 1 }
    - name: paused with a new template
      is: pending
      says: paused
      spec: { paused: true }
      status: { phase: Paused, stableRS: a, currentPodHash: b, replicas: 1, updatedReplicas: 1, availableReplicas: 1 }

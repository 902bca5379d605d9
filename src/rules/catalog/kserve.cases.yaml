- kinds: [InferenceService.serving.kserve.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 7
        modelStatus: { transitionStatus: UpToDate }
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no such bucket
      status:
        modelStatus: { transitionStatus: BlockedByFailedLoad, lastFailureInfo: { message: no such bucket } }
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
    - name: stopped
      is: ready
      metadata: { annotations: { serving.kserve.io/stop: "true" } }
      status: { conditions: [{ type: Ready, status: "False", reason: Stopped }, { type: Stopped, status: "True" }] }
    - name: new revision failed
      is: degraded
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
          - type: PredictorConfigurationReady
            status: "False"
            reason: RevisionFailed
            message: Unable to fetch image
    - name: stopping
      is: pending
      metadata: { annotations: { serving.kserve.io/stop: "true" } }
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
    - name: resuming
      is: pending
      status: { conditions: [{ type: Ready, status: "False", reason: Stopped }, { type: Stopped, status: "True" }] }
    - name: transformer is starting
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
          - { type: TransformerReady, status: Unknown }
    - name: explainer is starting
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
          - { type: ExplainerReady, status: Unknown }
    - name: canary is starting
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
          - { type: CanaryPredictorReady, status: "False", reason: CanariesNotReady }
    - name: new revision
      is: pending
      status:
        components: { predictor: { latestCreatedRevision: p-2, latestReadyRevision: p-1 } }
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
    - name: Deployment is rolling
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True", reason: MinimumReplicasAvailable }
    - name: scaled to zero
      is: ready
      spec: { predictor: { minReplicas: 0 } }
      status:
        modelStatus: { transitionStatus: InProgress, states: { targetModelState: Pending } }
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }
    - name: loading
      is: pending
      status:
        modelStatus: { transitionStatus: InProgress, states: { targetModelState: Pending } }
        conditions:
          - { type: Ready, status: "True" }
          - { type: PredictorReady, status: "True" }
          - { type: IngressReady, status: "True" }
          - { type: Stopped, status: "False" }

- kinds: [InferenceGraph.serving.kserve.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status: { conditions: [{ type: Ready, status: "False", reason: RevisionFailed, message: Unable to fetch image }] }

- kinds: [LLMInferenceService.serving.kserve.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True" }] } }
    - name: broken
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: MinimumReplicasUnavailable }]
    - name: stopped
      is: ready
      metadata: { annotations: { serving.kserve.io/stop: "true" } }
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False", reason: Stopped }] }

- kinds: [LocalModelCache.serving.kserve.io, LocalModelNamespaceCache.serving.kserve.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { copies: { total: 2, available: 2 } } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { copies: { total: 2, available: 1, failed: 1 } } }
    - { name: downloading, is: pending, status: { copies: { total: 2 } } }

- kinds: [TrainedModel.serving.kserve.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: pending
      status: { conditions: [{ type: Ready, status: "False", reason: InferenceServiceNotReady }] }

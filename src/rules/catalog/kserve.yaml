kind: ReadinessRules
project: KServe
readAt: aaac4e2
sources:
  - kserve/kserve aaac4e294, config/crd/full/ and pkg/controller/
  - kserve/kserve aaac4e294 and v0.11.0, pkg/apis/serving/v1beta1/inference_service_status.go
  - kserve/kserve aaac4e294, pkg/apis/serving/v1alpha1/local_model_cache_status.go
rules:
  - kinds: [InferenceService.serving.kserve.io, InferenceGraph.serving.kserve.io]
    # observedGeneration is copied from the Deployment or the Knative Service underneath.
    ignoreGeneration: true
    detail: >-
      status.modelStatus.transitionStatus in ['BlockedByFailedLoad', 'InvalidSpec']
      ? status.modelStatus.lastFailureInfo.message : ''
    steps:
      - ready: metadata.annotations['serving.kserve.io/stop'].lowerAscii() == 'true' && status.isTrue('Stopped')
        message: it is stopped, as its annotation asks
      - pending: metadata.annotations['serving.kserve.io/stop'].lowerAscii() == 'true'
        message: it has not stopped yet
      - degraded: status.modelStatus.transitionStatus in ['BlockedByFailedLoad', 'InvalidSpec']
      - degraded: status.isFalse('Ready') && status.reason('Ready') in ['RevisionFailed', 'ProgressDeadlineExceeded']
      - degraded: status.isFalse('PredictorConfigurationReady') || status.isFalse('TransformerConfigurationReady')
      - pending: "!status.isTrue('Ready')"
      # Ready covers only the predictor and the ingress.
      - pending: status.hasCondition('TransformerReady') && !status.isTrue('TransformerReady')
      - pending: status.hasCondition('ExplainerReady') && !status.isTrue('ExplainerReady')
      - pending: status.isFalse('CanaryPredictorReady') || status.isFalse('LatestDeploymentReady')
      - each: status.components
        pending: item.latestCreatedRevision != item.latestReadyRevision
        message: the newest revision is not ready yet
      # The reason becomes NewReplicaSetAvailable when the Deployment has rolled out.
      - pending: status.reason('PredictorReady') == 'MinimumReplicasAvailable'
        message: the predictor is still rolling out
      # With no pods the model counts as Pending, which lasts while the predictor is scaled to zero.
      - ready: spec.predictor.minReplicas == 0 && status.modelStatus.states.targetModelState == 'Pending'
      - pending: status.modelStatus.transitionStatus == 'InProgress'
      - ready: status.isTrue('Ready')

  - kinds: [LLMInferenceService.serving.kserve.io]
    steps:
      - ready: >-
          metadata.annotations['serving.kserve.io/stop'].lowerAscii() == 'true' && status.reason('Ready') == 'Stopped'
        message: it is stopped, as its annotation asks
      - ready: status.isTrue('Ready')

  - kinds: [LocalModelCache.serving.kserve.io, LocalModelNamespaceCache.serving.kserve.io]
    steps:
      - degraded: status.copies.failed > 0
      - ready: status.copies.available >= status.copies.total
byConvention: [TrainedModel.serving.kserve.io]
withoutStatus:
  - ServingRuntime.serving.kserve.io
  - ClusterServingRuntime.serving.kserve.io
  - ClusterStorageContainer.serving.kserve.io
  - LocalModelNodeGroup.serving.kserve.io
  - LLMInferenceServiceConfig.serving.kserve.io # Newer releases record who uses it, which says nothing about health.

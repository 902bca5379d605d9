kind: ReadinessRules
project: Vertical Pod Autoscaler
readAt: 55c37cd
sources:
  - kubernetes/autoscaler 55c37cd5eb, vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1/types.go and
    vertical-pod-autoscaler/pkg/recommender/{model/vpa.go,input/}
rules:
  - kinds: [VerticalPodAutoscaler.autoscaling.k8s.io]
    owns: []
    steps:
      # This includes a target that does not exist.
      - degraded: status.isTrue('ConfigUnsupported')
      - ready: status.isTrue('RecommendationProvided')
      # A recommendation needs running pods and their metrics, which may never come. The workload runs without one.
      - ready: status.isFalse('RecommendationProvided')
        message: it is accepted, and has no recommendation yet
withoutStatus: [VerticalPodAutoscalerCheckpoint.autoscaling.k8s.io]

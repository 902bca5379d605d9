- kinds: [VerticalPodAutoscaler.autoscaling.k8s.io]
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: RecommendationProvided, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { observedGeneration: 1, conditions: [{ type: RecommendationProvided, status: "True" }] }
    - name: broken
      is: degraded
      says: no such target
      status:
        conditions:
          - { type: ConfigUnsupported, status: "True", message: no such target }
          - { type: RecommendationProvided, status: "False" }
    - name: no pods
      is: ready
      says: no recommendation
      status:
        conditions: [{ type: NoPodsMatched, status: "True" }, { type: RecommendationProvided, status: "False" }]

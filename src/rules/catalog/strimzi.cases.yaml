- kinds:
    - Kafka.kafka.strimzi.io
    - KafkaBridge.kafka.strimzi.io
    - KafkaConnect.kafka.strimzi.io
    - KafkaConnector.kafka.strimzi.io
    - KafkaMirrorMaker.kafka.strimzi.io
    - KafkaMirrorMaker2.kafka.strimzi.io
    - KafkaTopic.kafka.strimzi.io
    - KafkaUser.kafka.strimzi.io
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions: [{ type: Warning, status: "True", reason: UnknownFields }, { type: Ready, status: "True" }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: Warning, status: "True", reason: UnknownFields }, { type: Ready, status: "True" }]
    - name: broken
      is: degraded
      says: pods are not ready
      status:
        observedGeneration: 2
        conditions: [{ type: NotReady, status: "True", reason: TimeoutException, message: pods are not ready }]
    - name: being created
      is: pending
      status: { observedGeneration: 0, conditions: [{ type: NotReady, status: "True", reason: Creating }] }
    - name: paused
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: ReconciliationPaused, status: "True" }] }
    - name: topic error
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: KafkaError, message: too few brokers }]
    - name: unmanaged topic
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Unmanaged, status: "True" }] }
    - name: topic changing replicas
      is: pending
      status:
        observedGeneration: 2
        replicasChange: { state: ongoing, targetReplicas: 3 }
        conditions: [{ type: Ready, status: "True" }]
    - name: connector applied before its KafkaConnect
      is: pending
      says: "'sinks'"
      status:
        observedGeneration: 2
        conditions:
          - type: NotReady
            status: "True"
            reason: NoSuchResourceException
            message: KafkaConnect resource 'sinks' does not exist
    - name: connector running
      is: ready
      status:
        observedGeneration: 2
        connectorStatus: { name: orders, connector: { state: RUNNING }, tasks: [{ id: 0, state: RUNNING }] }
        conditions: [{ type: Ready, status: "True" }]
    - name: connector stopped on purpose
      is: ready
      spec: { state: stopped }
      status:
        observedGeneration: 2
        connectorStatus: { name: orders, connector: { state: STOPPED }, tasks: [] }
        conditions: [{ type: Ready, status: "True" }]
    - name: connector task unassigned
      is: pending
      status:
        observedGeneration: 2
        connectorStatus: { name: orders, connector: { state: RUNNING }, tasks: [{ id: 0, state: UNASSIGNED }] }
        conditions: [{ type: Ready, status: "True" }]
    - name: mirror task failed
      is: degraded
      says: orders
      status:
        observedGeneration: 2
        connectors: [{ name: orders, connector: { state: RUNNING }, tasks: [{ id: 0, state: FAILED }] }]
        conditions: [{ type: Ready, status: "True" }]
- kinds: [KafkaNodePool.kafka.strimzi.io]
  cases:
    - name: healthy
      is: ready
      spec: { replicas: 3 }
      status: { observedGeneration: 2, nodeIds: [0, 1, 2], replicas: 3, conditions: [] }
    - { name: no status yet, is: pending, spec: { replicas: 3 } }
    - name: stale
      is: pending
      spec: { replicas: 3 }
      status: { observedGeneration: 1, nodeIds: [0, 1, 2], replicas: 3, conditions: [] }
    - name: not ready
      is: pending
      status: { observedGeneration: 2, nodeIds: [0], replicas: 1, conditions: [{ type: NotReady, status: "True" }] }
    - { name: broken, is: pending, spec: { replicas: 3 }, status: { observedGeneration: 2, nodeIds: [0], replicas: 1 } }
- kinds: [KafkaRebalance.kafka.strimzi.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True" }] } }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - { type: NotReady, status: "True", reason: CruiseControlRestException, message: goals cannot be met }
    - name: proposal
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: ProposalReady, status: "True" }] }
    - name: rebalancing
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Rebalancing, status: "True" }] }
    - { name: template, is: ready, metadata: { annotations: { strimzi.io/rebalance-template: "true" } } }
- kinds: [StrimziPodSet.core.strimzi.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, pods: 3, readyPods: 3, currentPods: 3 } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, pods: 3, readyPods: 3, currentPods: 3 } }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        pods: 0
        conditions: [{ type: Error, status: "True", reason: KubernetesClientException, message: quota exceeded }]
    - { name: rolling, is: pending, status: { observedGeneration: 2, pods: 3, readyPods: 3, currentPods: 1 } }
- kinds: [KafkaAccess.access.strimzi.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True" }] } }
    - name: broken
      is: degraded
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False", reason: InvalidUserKind }] }
    - name: no user yet
      is: pending
      status: { conditions: [{ type: Ready, status: "False", reason: MissingKubernetesResource }] }
- kinds: [KafkaNodePool.kafka.strimzi.io]
  cases:
    - name: all its pods are ready
      is: ready
      metadata: { labels: { strimzi.io/cluster: main } }
      spec: { replicas: 5 }
      status: { observedGeneration: 2, replicas: 5 }
      beside:
        - apiVersion: core.strimzi.io/v1
          kind: StrimziPodSet
          metadata: { name: main-x, namespace: shop, generation: 5 }
          status: { observedGeneration: 5, pods: 5, readyPods: 5, currentPods: 5 }
    - name: is being scaled up
      is: pending
      says: of 5 pods, 3 are ready
      metadata: { labels: { strimzi.io/cluster: main } }
      spec: { replicas: 5 }
      status: { observedGeneration: 2, replicas: 5 }
      beside:
        - apiVersion: core.strimzi.io/v1
          kind: StrimziPodSet
          metadata: { name: main-x, namespace: shop, generation: 5 }
          status: { observedGeneration: 5, pods: 3, readyPods: 3, currentPods: 3 }
    - name: is being rolled
      is: pending
      says: 2 are up to date
      metadata: { labels: { strimzi.io/cluster: main } }
      spec: { replicas: 5 }
      status: { observedGeneration: 2, replicas: 5 }
      beside:
        - apiVersion: core.strimzi.io/v1
          kind: StrimziPodSet
          metadata: { name: main-x, namespace: shop, generation: 5 }
          status: { observedGeneration: 5, pods: 5, readyPods: 5, currentPods: 2 }
    - name: its pods have not been counted again
      is: pending
      metadata: { labels: { strimzi.io/cluster: main } }
      spec: { replicas: 5 }
      status: { observedGeneration: 2, replicas: 5 }
      beside:
        - apiVersion: core.strimzi.io/v1
          kind: StrimziPodSet
          metadata: { name: main-x, namespace: shop, generation: 5 }
          status: { observedGeneration: 4, pods: 5, readyPods: 5, currentPods: 5 }
    - name: has no pods yet
      is: pending
      says: no StrimziPodSet
      metadata: { labels: { strimzi.io/cluster: main } }
      spec: { replicas: 5 }
      status: { observedGeneration: 2, replicas: 5 }
      beside:
        - apiVersion: core.strimzi.io/v1
          kind: StrimziPodSet
          metadata: { name: main-other, namespace: shop, generation: 5 }
          status: { observedGeneration: 5, pods: 5, readyPods: 5, currentPods: 5 }
- kinds: [Kafka.kafka.strimzi.io]
  cases:
    - name: paused as asked
      is: ready
      says: paused
      metadata: { annotations: { strimzi.io/pause-reconciliation: "true" } }
      status:
        observedGeneration: 2
        conditions:
          - { type: ReconciliationPaused, status: "True" }

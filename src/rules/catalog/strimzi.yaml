kind: ReadinessRules
project: Strimzi
readAt: 1.2.0
sources:
  - strimzi/strimzi-kafka-operator 1.2.0, StatusUtils.java, AbstractOperator.java, AbstractConnectOperator.java,
    Kafka{,Connect,MirrorMaker2,Rebalance}AssemblyOperator.java, KafkaReconciler.java, KafkaRebalanceState.java,
    StrimziPodSetController.java and BatchingTopicController.java
  - strimzi/strimzi-kafka-operator 8541da1e33, KafkaPool.java and StrimziPodSetController.java
  - strimzi/kafka-access-operator 1179adb9d9, KafkaAccessReconciler.java
rules:
  - kinds:
      - Kafka.kafka.strimzi.io
      - KafkaBridge.kafka.strimzi.io
      - KafkaConnect.kafka.strimzi.io
      - KafkaConnector.kafka.strimzi.io
      - KafkaMirrorMaker.kafka.strimzi.io
      - KafkaMirrorMaker2.kafka.strimzi.io
      - KafkaTopic.kafka.strimzi.io
      - KafkaUser.kafka.strimzi.io
    steps:
      # Either condition takes the place of all the others.
      - ready: >-
          status.isTrue('ReconciliationPaused') && metadata.annotations['strimzi.io/pause-reconciliation'] == 'true' ||
          status.isTrue('Unmanaged') && metadata.annotations['strimzi.io/managed'] == 'false'
        message: it is paused, as its annotation asks
      - pending: status.isTrue('ReconciliationPaused') || status.isTrue('Unmanaged')
      - pending: status.reason('NotReady') == 'Creating'
      # A connector that is applied just before its KafkaConnect keeps this error until the Connect pods are up.
      - pending: status.message('NotReady').matches('^KafkaConnect resource .* does not exist')
      # Topics report an error as Ready False, and the other kinds as NotReady True.
      - degraded: status.isTrue('NotReady') || status.isFalse('Ready')
      # MirrorMaker 2 stays Ready when only the tasks of a connector have failed.
      - each: "status.?connectors.orValue([]) + (has(status.connectorStatus) ? [status.connectorStatus] : [])"
        degraded: ([item.connector] + item.?tasks.orValue([])).exists(x, x.state == 'FAILED')
        message: connector ${item.name} or one of its tasks has failed
      - each: "status.?connectors.orValue([]) + (has(status.connectorStatus) ? [status.connectorStatus] : [])"
        pending: ([item.connector] + item.?tasks.orValue([])).exists(x, x.state in ['UNASSIGNED', 'RESTARTING'])
        message: connector ${item.name} or one of its tasks is starting
      - pending: status.replicasChange.state != ''
        message: the replication factor is being changed
      - ready: status.isTrue('Ready')
  # A pool gets no Ready condition, and its status is written before any pod changes. Only its StrimziPodSet counts pods.
  - kinds: [KafkaNodePool.kafka.strimzi.io]
    steps:
      - pending: status.isTrue('NotReady') || status.isFalse('Ready')
      - pending: status.replicas != spec.replicas
      - pending: isAbsent('StrimziPodSet.core.strimzi.io', metadata.labels['strimzi.io/cluster'] + '-' + metadata.name)
        message: it has no StrimziPodSet yet
      - each: lookUp('StrimziPodSet.core.strimzi.io', metadata.labels['strimzi.io/cluster'] + '-' + metadata.name)
        pending: >-
          item.?status.?observedGeneration.orValue(0) != item.metadata.generation ||
          ['pods', 'readyPods', 'currentPods'].exists(count, item.status[?count].orValue(0) != spec.replicas)
        message: >-
          of ${spec.replicas} pods, ${item.?status.?readyPods.orValue(0)} are ready
          and ${item.?status.?currentPods.orValue(0)} are up to date
      - ready: has(status.observedGeneration) || has(status.nodeIds)
  - kinds: [KafkaRebalance.kafka.strimzi.io]
    finishes: true
    steps:
      # The operator skips a template, which only holds settings for automatic rebalancing.
      - ready: metadata.annotations['strimzi.io/rebalance-template'] == 'true'
      - degraded: status.isTrue('NotReady')
      - pending: status.isTrue('ProposalReady')
        message: the proposal is waiting for approval
      - pending: >-
          status.isTrue('PendingProposal') || status.isTrue('Rebalancing') || status.isTrue('Stopped') ||
          status.isTrue('ReconciliationPaused')
      - ready: status.isTrue('Ready')
  - kinds: [KafkaAccess.access.strimzi.io]
    steps:
      # Its Kafka or its user's Secret may be still to come.
      - pending: status.reason('Ready') == 'MissingKubernetesResource'
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')
  - kinds: [StrimziPodSet.core.strimzi.io]
    steps:
      - degraded: status.isTrue('Error')
      - ready: status.?readyPods.orValue(0) == status.pods && status.?currentPods.orValue(0) == status.pods

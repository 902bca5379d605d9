kind: ReadinessRules
project: RabbitMQ Operators
readAt: v2.22.3
sources:
  - rabbitmq/cluster-operator v2.22.3, internal/status/{all_replicas_ready,cluster_available,no_warnings}.go and
    internal/controller/{rabbitmqcluster_controller,reconcile_scale_zero,reconcile_tls}.go
  - rabbitmq/messaging-topology-operator v1.20.1, api/v1beta1/conditions.go and
    internal/controller/{topology,super_stream,user}_controller.go
rules:
  # NoWarnings is left out, since it is False for good on a cluster whose memory request and limit differ.
  - kinds: [RabbitmqCluster.rabbitmq.com]
    note: "metadata.labels['rabbitmq.com/pauseReconciliation'] == 'true' ? 'it is paused' : ''"
    steps:
      # An error stays until every pod is ready. A new cluster gets pods only once its TLS Secret has been accepted.
      - pending: >-
          status.?observedGeneration.orValue(0) == 0 && status.reason('ReconcileSuccess') == 'TLSError' &&
          status.reason('AllReplicasReady') == 'NotAllPodsReady'
        message: "${status.message('AllReplicasReady')}, after an earlier error: ${status.message('ReconcileSuccess')}"
      - degraded: status.isFalse('ReconcileSuccess')
      - pending: status.hasCondition('ReconcileSuccess') && !status.isTrue('ReconcileSuccess')
      - ready: spec.replicas == 0 && status.reason('AllReplicasReady') == 'ScaledToZero'
      - pending: status.hasCondition('ClusterAvailable') && !status.isTrue('ClusterAvailable')
      - ready: status.isTrue('AllReplicasReady')
  # Queues, exchanges, users and the rest of the messaging topology.
  - kinds: [_.rabbitmq.com]
    # Only success advances the generation, but each attempt replaces the error, so an error counts at any generation.
    ignoreGeneration: true
    steps:
      # Every error has the same reason, so only the message shows that the broker is not up yet.
      - pending: >-
          status.isFalse('Ready') && status.message('Ready').matches('dial tcp|no ServiceReference|scaled to zero')
      - degraded: status.isFalse('Ready')
      - pending: status.observedGeneration != metadata.generation
        message: >-
          the spec is at generation ${metadata.generation},
          and the controller has observed ${status.observedGeneration}
      - ready: status.isTrue('Ready')

- kinds: [RabbitmqCluster.rabbitmq.com]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: AllReplicasReady, status: "True", reason: AllPodsAreReady }
          - { type: ClusterAvailable, status: "True", reason: AtLeastOneEndpointAvailable }
          - { type: NoWarnings, status: "False", reason: MemoryRequestAndLimitDifferent }
          - { type: ReconcileSuccess, status: "True", reason: Success }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions:
          - { type: AllReplicasReady, status: "True", reason: AllPodsAreReady }
          - { type: ClusterAvailable, status: "True", reason: AtLeastOneEndpointAvailable }
          - { type: NoWarnings, status: "False", reason: MemoryRequestAndLimitDifferent }
          - { type: ReconcileSuccess, status: "True", reason: Success }
    - name: broken
      is: degraded
      says: no such secret
      status:
        observedGeneration: 2
        conditions:
          - { type: AllReplicasReady, status: "True", reason: AllPodsAreReady }
          - { type: ClusterAvailable, status: "True", reason: AtLeastOneEndpointAvailable }
          - { type: ReconcileSuccess, status: "False", reason: TLSError, message: no such secret }
    - name: new and without its certificate
      is: degraded
      status:
        conditions:
          - { type: AllReplicasReady, status: Unknown, reason: MissingStatefulSet }
          - { type: ReconcileSuccess, status: "False", reason: TLSError, message: no such secret }
    - name: starting after its certificate came
      is: pending
      says: 1/3
      status:
        conditions:
          - { type: AllReplicasReady, status: "False", reason: NotAllPodsReady, message: "1/3 Pods ready" }
          - { type: ReconcileSuccess, status: "False", reason: TLSError, message: no such secret }
    - name: change refused
      is: pending
      says: cannot shrink
      status:
        observedGeneration: 1
        conditions:
          - { type: AllReplicasReady, status: "True", reason: AllPodsAreReady }
          - { type: ReconcileSuccess, status: "False", reason: FailedReconcilePVC, message: cannot shrink a volume }
    - name: paused
      is: ready
      metadata: { labels: { rabbitmq.com/pauseReconciliation: "true" } }
      status:
        observedGeneration: 2
        conditions:
          - { type: AllReplicasReady, status: "True", reason: AllPodsAreReady }
          - { type: ClusterAvailable, status: "True", reason: AtLeastOneEndpointAvailable }
          - { type: ReconcileSuccess, status: "True", reason: Success }
    - name: initialising
      is: pending
      status: { conditions: [{ type: ReconcileSuccess, status: Unknown, reason: Initialising }] }
    - name: no endpoints
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - { type: AllReplicasReady, status: "True", reason: AllPodsAreReady }
          - { type: ClusterAvailable, status: "False", reason: NoEndpointsAvailable }
          - { type: ReconcileSuccess, status: "True", reason: Success }
    - name: a pod is down
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - { type: AllReplicasReady, status: "False", reason: NotAllPodsReady, message: "2/3 Pods ready" }
          - { type: ClusterAvailable, status: "True", reason: AtLeastOneEndpointAvailable }
          - { type: ReconcileSuccess, status: "True", reason: Success }
    - name: scaled to zero
      is: ready
      spec: { replicas: 0 }
      status:
        observedGeneration: 2
        conditions:
          - { type: AllReplicasReady, status: "False", reason: ScaledToZero }
          - { type: ClusterAvailable, status: "False", reason: NoEndpointsAvailable }
          - { type: ReconcileSuccess, status: "True", reason: Success }
- kinds: [Queue.rabbitmq.com, User.rabbitmq.com]
  cases:
    - name: healthy
      is: ready
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True", reason: SuccessfulCreateOrUpdate }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True", reason: SuccessfulCreateOrUpdate }] }
    - name: broken
      is: degraded
      says: Error 400
      status:
        conditions: [{ type: Ready, status: "False", reason: FailedCreateOrUpdate, message: Error 400 from RabbitMQ }]
    - name: change refused
      is: degraded
      says: Error 400
      status:
        observedGeneration: 1
        conditions: [{ type: Ready, status: "False", reason: FailedCreateOrUpdate, message: Error 400 from RabbitMQ }]
    - name: broker starting
      is: pending
      status:
        conditions:
          - { type: Ready, status: "False", reason: FailedCreateOrUpdate, message: "dial tcp: connection refused" }

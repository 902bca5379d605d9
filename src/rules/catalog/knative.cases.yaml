- kinds: [Service.serving.knative.dev, Route.serving.knative.dev, Configuration.serving.knative.dev]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True" }] } }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: RevisionFailed, message: Unable to fetch image }]
    - name: rolling out
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: Unknown, reason: RolloutInProgress }] }

- kinds: [Service.serving.knative.dev]
  cases:
    - name: first revision is waiting for a node
      is: pending
      says: 0/2 nodes
      status:
        observedGeneration: 2
        conditions:
          - { type: ConfigurationsReady, status: "False", reason: RevisionFailed, message: 0/2 nodes are available }
          - { type: Ready, status: "False", reason: RevisionMissing }
          - { type: RoutesReady, status: "False", reason: RevisionMissing }
    - name: its new revision is starting
      is: pending
      says: its revision x-00002 is not ready
      status:
        observedGeneration: 2
        latestCreatedRevisionName: x-00002
        latestReadyRevisionName: x-00001
        conditions: [{ type: Ready, status: Unknown }]

- kinds: [Revision.serving.knative.dev]
  cases:
    - name: scaled to zero
      is: ready
      status:
        observedGeneration: 2
        actualReplicas: 0
        conditions:
          - { type: Ready, status: "True" }
          - { type: Active, status: "False", severity: Info, reason: NoTraffic }
          - { type: ContainerHealthy, status: "True" }
          - { type: ResourcesAvailable, status: "True" }
    - name: waiting for a node
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False", reason: Unschedulable }] }
    - name: failed, and replaced by a later one
      is: excused
      metadata:
        labels:
          serving.knative.dev/configuration: web
          serving.knative.dev/configurationGeneration: "9"
          serving.knative.dev/routingState: reserve
      status: &failed
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: ProgressDeadlineExceeded }]
      beside: &configuration
        - apiVersion: serving.knative.dev/v1
          kind: Configuration
          metadata: { name: web, namespace: shop, generation: 10 }
    - name: failed, and still given traffic
      is: degraded
      metadata:
        labels:
          serving.knative.dev/configuration: web
          serving.knative.dev/configurationGeneration: "9"
          serving.knative.dev/routingState: active
      status: *failed
      beside: *configuration
    - name: the latest has failed, before it was given traffic
      is: degraded
      metadata:
        labels:
          serving.knative.dev/configuration: web
          serving.knative.dev/configurationGeneration: "10"
          serving.knative.dev/routingState: reserve
      status: *failed
      beside: *configuration

- kinds:
    - Trigger.eventing.knative.dev
    - Channel.messaging.knative.dev
    - PingSource.sources.knative.dev
    - JobSink.sinks.knative.dev
    - Sequence.flows.knative.dev
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True" }] } }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: NotFound, message: service sink not found }]
    - name: adapter is starting
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: MinimumReplicasUnavailable }]
    - name: sink has no address yet
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: NotFound, message: address not set for sink }]

- kinds: [PingSource.sources.knative.dev, ApiServerSource.sources.knative.dev]
  cases:
    - name: sink is starting
      is: pending
      says: its sink
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "False", reason: NotFound }
          - { type: SinkProvided, status: "False", reason: NotFound }

- kinds: [Broker.eventing.knative.dev, Trigger.eventing.knative.dev]
  cases:
    - name: the broker's channel is starting
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False", reason: NoAddress }] }

- kinds: [EventTransform.eventing.knative.dev]
  cases:
    - name: no endpoints yet
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: WaitingForServiceEndpoints }]

- kinds: [Parallel.flows.knative.dev]
  cases:
    - name: branches are starting
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: SubscriptionsNotReady, message: they are not ready yet }]
    - name: cannot create a channel
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: ChannelsNotReady, message: forbidden }]

- kinds: [KnativeServing.operator.knative.dev, KnativeEventing.operator.knative.dev]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "True" }
          - { type: InstallSucceeded, status: "True" }
          - { type: DeploymentsAvailable, status: "True" }
          - { type: DependenciesInstalled, status: "True" }
          - { type: VersionMigrationEligible, status: "True" }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions:
          - { type: Ready, status: "True" }
          - { type: InstallSucceeded, status: "True" }
          - { type: DeploymentsAvailable, status: "True" }
          - { type: DependenciesInstalled, status: "True" }
          - { type: VersionMigrationEligible, status: "True" }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "False" }
          - { type: InstallSucceeded, status: "False", reason: Error, message: forbidden }
    - name: starting
      is: pending
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: NotReady, message: "Waiting on deployments: webhook" }]
    - name: version jump
      is: failed
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "False" }
          - { type: VersionMigrationEligible, status: "False", reason: Error, message: cannot skip minor versions }
- kinds: [Certificate.networking.internal.knative.dev]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True" }] } }
    - { name: broken, is: degraded, status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False" }] } }
    - { name: installed with encryption off, is: ready, metadata: { name: routing-serving-certs } }
    - name: installed with encryption on
      is: pending
      metadata: { name: routing-serving-certs }
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: Unknown }] }
- kinds: [Image.caching.internal.knative.dev]
  cases:
    - { name: no status yet, is: ready }

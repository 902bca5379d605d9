kind: ReadinessRules
project: Knative
readAt: 98e5ef9
recordedAt: { Service.serving.knative.dev: 1.23.0 }
sources:
  - knative/serving 98e5ef90aa, pkg/apis/serving/v1/*_lifecycle.go and pkg/reconciler/{labeler,revision,route,service}/
  - knative/serving 98e5ef90aa, vendor/knative.dev/pkg/reconciler/reconcile_common.go
  - knative/serving 98e5ef90aa, config/core/{300-knativecertificate,999-cache}.yaml and cmd/controller/main.go
  - knative/eventing 8cf4c4b67, config/core/resources/ and pkg/apis/{eventing,flows,sources}/v1/*_lifecycle.go
  - knative/eventing 8cf4c4b67, pkg/apis/eventing/v1alpha1/eventtransform_lifecycle.go and
    pkg/reconciler/{apiserversource,broker,eventtransform,pingsource}/
  - knative/operator b4f2c2549, pkg/apis/operator/v1beta1/knativeserving_lifecycle.go
rules:
  # Ready is Unknown during a rollout. A revision that is scaled to zero stays Ready, with only Active False.
  - kinds: [Service.serving.knative.dev, _.serving.knative.dev]
    steps:
      - ready: status.isTrue('Ready')
      # A Revision that failed is kept for days after a later one has put things right.
      - each: >-
          object.kind == 'Revision' ?
          lookUp('Configuration.serving.knative.dev', metadata.labels['serving.knative.dev/configuration']) : []
        excused: >-
          metadata.labels[?'serving.knative.dev/routingState'].orValue('') != 'active' &&
          int(metadata.labels['serving.knative.dev/configurationGeneration']) < item.metadata.generation
        message: it is not ready, but a later revision has replaced it and it gets no traffic
      # The cluster may be adding a node for it.
      - pending: status.reason('Ready') == 'Unschedulable' || status.message('Ready').contains('nodes are available')
      # With no earlier revision, a Service's Ready only says that its route has nowhere to go.
      - pending: status.isFalse('Ready') && status.message('ConfigurationsReady').contains('nodes are available')
      # A revision recovers when its container does.
      - degraded: status.isFalse('Ready')
      # Until the progress deadline, Ready is Unknown with no reason, even if the image does not exist.
      - pending: status.latestCreatedRevisionName != status.?latestReadyRevisionName.orValue('')
        message: its revision ${status.latestCreatedRevisionName} is not ready

  - kinds:
      - _.eventing.knative.dev
      - _.messaging.knative.dev
      - _.sources.knative.dev
      - _.sinks.knative.dev
      - _.flows.knative.dev
    steps:
      # Ready is also False while an adapter starts, or while a destination has no address yet.
      - pending: >-
          status.isFalse('Ready')
          && (status.reason('Ready').endsWith('Unavailable') || status.message('Ready').contains('address not set'))
      # A Broker waits for its channel, an EventTransform for its pods, and a Parallel for its branches.
      - pending: >-
          status.isFalse('Ready') && (status.reason('Ready') in ['NoAddress', 'WaitingForServiceEndpoints']
          || object.kind == 'Parallel' && status.message('Ready').contains('are not ready yet'))
      # PingSource and ApiServerSource drop the error, so a sink that is starting looks like one that is missing.
      - pending: status.reason('SinkProvided') == 'NotFound' && status.message('SinkProvided') == ''
        message: its sink does not exist or has no address yet
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')

  - kinds: [KnativeServing.operator.knative.dev, KnativeEventing.operator.knative.dev]
    steps:
      # The operator refuses some version jumps until the spec names another version.
      - failed: status.isFalse('VersionMigrationEligible')
      - degraded: status.isFalse('InstallSucceeded') || status.reason('DependenciesInstalled') == 'Error'
      - ready: status.isTrue('Ready')

  - kinds: [Certificate.networking.internal.knative.dev]
    steps:
      # Every installation has this one, and its controller runs only if encryption is turned on.
      - ready: metadata.name == 'routing-serving-certs' && !has(status.conditions)
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')
# An Image is a hint for a cache, and Knative has no controller for it.
withoutStatus: [ClusterDomainClaim.networking.internal.knative.dev, Image.caching.internal.knative.dev]

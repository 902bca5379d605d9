kind: ReadinessRules
project: Crossplane
readAt: 2d040d2
sources:
  - crossplane/crossplane 2d040d2da and v1.20.0, cluster/crds/, the conditions in apis/ and internal/controller/
  - crossplane/crossplane-runtime 4e7ed235, pkg/reconciler/{managed,providerconfig}/reconciler.go and pkg/conditions/
  - crossplane/crossplane-runtime v1.20.0, apis/common/v1/condition.go
  - crossplane/upjet dbfccb4, pkg/resource/conditions.go and pkg/controller/
  - crossplane-contrib/provider-kubernetes 350ef9a, package/crds/
  - crossplane-contrib/provider-upjet-aws 3d4e6e12ff, the names in package/crds/
rules:
  # Managed resources, Usages, and composite resources in these groups.
  - kinds: [_.*.crossplane.io, _.*.upbound.io]
    steps:
      # Every provider has these kinds in a group of its own, and at most counts their users.
      # The whole name must match, since IdentityProviderConfig is a managed resource.
      - ready: >-
          object.kind.matches('^(Cluster|Namespaced)?(ProviderConfig|ProviderConfigUsage|StoreConfig)$')
          && !status.isFalse('Ready') && !status.isFalse('Healthy')
        message: a provider's configuration has no status to wait for
      # A pause turns Synced False, and leaves Ready as it was.
      - ready: status.reason('Synced') == 'ReconcilePaused' && status.isTrue('Ready')
        message: it is paused
      - pending: status.reason('Synced') == 'ReconcilePaused'
      # A reference cannot be resolved until the resource that it names has been created.
      - pending: status.isFalse('Synced') && status.message('Synced').contains('referenced field was empty')
      - degraded: status.isFalse('Synced') || status.isFalse('LastAsyncOperation')
      # A resource stays Ready while it is being updated.
      - pending: status.isFalse('AsyncOperation') || status.isFalse('UpToDate')
      - ready: status.isTrue('Ready') && (status.isTrue('Synced') || !status.hasCondition('Synced'))

  - kinds: [Provider.pkg.crossplane.io, Function.pkg.crossplane.io, Configuration.pkg.crossplane.io]
    note: "status.reason('Synced') == 'ReconcilePaused' ? 'it is paused' : ''"
    steps:
      - degraded: >-
          status.reason('Installed') == 'UnpackingPackage'
          && !(status.message('Installed') in ['', 'Waiting for unpack to complete'])
      # A package is also unhealthy while its dependencies are installed and its Deployment starts.
      - pending: >-
          status.isFalse('Healthy') && status.message('Healthy').matches(
          '^$|is "Unknown"|not healthy yet|missing dependencies|deployment (is unavailable|has no condition)')
      - degraded: status.isFalse('Healthy')
      # Until the new package is unpacked, the conditions are those of the old one.
      - pending: status.currentIdentifier != spec['package']
        message: the new package is not installed yet
      - ready: status.isTrue('Installed') && status.isTrue('Healthy')

  - kinds:
      - ProviderRevision.pkg.crossplane.io
      - FunctionRevision.pkg.crossplane.io
      - ConfigurationRevision.pkg.crossplane.io
    note: "status.reason('Synced') == 'ReconcilePaused' ? 'it is paused' : ''"
    steps:
      # Crossplane 2 splits Healthy into RevisionHealthy and RuntimeHealthy.
      - pending: >-
          (status.message('Healthy') + status.message('RevisionHealthy') + status.message('RuntimeHealthy'))
          .matches('missing dependencies|deployment (is unavailable|has no condition)')
      - degraded: status.isFalse('Healthy') || status.isFalse('RevisionHealthy')
      - pending: status.message('RuntimeHealthy').contains('not healthy yet')
      - degraded: status.isFalse('RuntimeHealthy')
      # A configuration runs nothing, and neither does an inactive revision.
      - ready: >-
          status.isTrue('RevisionHealthy') && (status.isTrue('RuntimeHealthy')
          || object.kind == 'ConfigurationRevision' || spec.desiredState == 'Inactive')
      - ready: status.isTrue('Healthy') && !status.hasCondition('RevisionHealthy')

  - kinds: [CompositeResourceDefinition.apiextensions.crossplane.io]
    owns: []
    steps:
      - pending: has(spec.claimNames) && !status.isTrue('Offered')
      - ready: status.isTrue('Established')

  - kinds: [CompositionRevision.apiextensions.crossplane.io, Lock.pkg.crossplane.io]
    steps:
      - degraded: status.isFalse('ValidPipeline') || status.isFalse('Resolved') || status.isFalse('Synced')
      # Older releases give these no status.
      - ready: "true"
        message: it reports no trouble

  - kinds: [ManagedResourceDefinition.apiextensions.crossplane.io]
    steps:
      - ready: status.isTrue('Established')
      # Most definitions are left inactive on purpose.
      - ready: spec.?state.orValue('') != 'Active' && status.reason('Established') == 'InactiveManagedResource'

  - kinds: [ManagedResourceActivationPolicy.apiextensions.crossplane.io]
    steps:
      - degraded: status.isFalse('Healthy')
      - ready: status.isTrue('Healthy')

  - kinds: [Operation.ops.crossplane.io]
    finishes: true
    steps:
      - failed: status.isFalse('Succeeded')
      - ready: status.isTrue('Succeeded')
      - pending: status.reason('Synced') == 'ReconcilePaused'
      - degraded: status.isFalse('Synced')

  - kinds: [CronOperation.ops.crossplane.io, WatchOperation.ops.crossplane.io]
    steps:
      - ready: status.reason('Synced') == 'ReconcilePaused'
        message: it is paused
      - degraded: status.isFalse('Synced') || status.isFalse('Scheduling') || status.isFalse('Watching')
      - ready: status.isTrue('Scheduling') || status.isTrue('Watching')
withoutStatus:
  - Composition.apiextensions.crossplane.io
  - EnvironmentConfig.apiextensions.crossplane.io
  - ControllerConfig.pkg.crossplane.io
  - DeploymentRuntimeConfig.pkg.crossplane.io
  - ImageConfig.pkg.crossplane.io

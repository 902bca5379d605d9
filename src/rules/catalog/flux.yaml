kind: ReadinessRules
project: Flux
readAt: 39b711b
sources:
  - fluxcd/source-controller 39b711b1, api/v1, internal/predicates and internal/controller/helm*_controller.go
  - fluxcd/kustomize-controller 186fb3b, internal/controller/kustomization_controller.go
  - fluxcd/helm-controller 0f61a86, api/v2 and the conditions set under internal
  - fluxcd/notification-controller 2e46958, api/{v1beta2,v1beta3} and internal/controller/{alert,receiver}_controller.go
  - fluxcd/image-reflector-controller debe2aa, internal/controller/image{policy,repository}_controller.go
  - fluxcd/image-automation-controller d36e2ea, internal/controller/imageupdateautomation_controller.go
  - fluxcd/source-watcher 825fa15, api/v1beta1/artifactgenerator_types.go and internal/controller
rules:
  - kinds:
      - Kustomization.kustomize.toolkit.fluxcd.io
      - HelmRelease.helm.toolkit.fluxcd.io
      - GitRepository.source.toolkit.fluxcd.io
      - OCIRepository.source.toolkit.fluxcd.io
      - Bucket.source.toolkit.fluxcd.io
      - HelmChart.source.toolkit.fluxcd.io
      - ExternalArtifact.source.toolkit.fluxcd.io
      - ImageRepository.image.toolkit.fluxcd.io
      - ImagePolicy.image.toolkit.fluxcd.io
      - ImageUpdateAutomation.image.toolkit.fluxcd.io
      - Receiver.notification.toolkit.fluxcd.io
      - ArtifactGenerator.source.extensions.fluxcd.io
    owns: []
    # An ArtifactGenerator is suspended by an annotation.
    note: "spec.suspend || status.reason('Ready') == 'ReconciliationDisabled' ? 'it is suspended' : ''"
    steps:
      # Suspending is itself a change of the spec, and leaves the conditions at the generation before it.
      - ready: >-
          spec.suspend && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) >= metadata.generation - 1) &&
          !status.conditions.exists(c, c.type in ['Reconciling', 'Stalled'] && c.status == 'True')
        message: Ready is True
      # A Helm action that ends after the spec has changed gets conditions with the new generation.
      - pending: >-
          status.lastAttemptedGeneration != metadata.generation && status.isFalse('Ready') &&
          status.reason('Ready').matches('^(Install|Upgrade|Test|Rollback|UninstallSucceeded)')
        message: the last attempt, which failed, was of an earlier spec
      - failed: status.isTrue('Stalled')
      # A healthy deploy spends time waiting for its dependencies and for its source's first artifact.
      - pending: >-
          status.reason('Ready') in
          ['DependencyNotReady', 'SourceNotReady', 'NoSourceArtifact', 'HealthCheckCanceled', 'Progressing'] ||
          status.reason('Ready') == 'ArtifactFailed' && status.message('Ready').matches('artifact not found|not ready')
      # Whatever has not stalled is retried. That includes a rollback that succeeded, which is a deploy that failed.
      - degraded: status.isFalse('Ready')
      - pending: status.isTrue('Reconciling')
      # A Kustomization or a HelmRelease stays Ready on its source's last artifact, whatever has happened to the source.
      - each: &source >-
          (object.kind == 'Kustomization' ? [spec.sourceRef] : has(spec.chartRef) ? [spec.chartRef] : []).map(ref,
          lookUp(ref.kind + '.source.toolkit.fluxcd.io', ref.?namespace.orValue('') + '/' + ref.name))
          .filter(found, size(found) > 0).map(found, found[0])
          + lookUp('HelmChart.source.toolkit.fluxcd.io', status.?helmChart.orValue(''))
        failed: item.isTrue('Stalled')
        message: &sourceName its ${item.kind} ${item.metadata.name}
      - each: *source
        degraded: >-
          item.isTrue('BuildFailed') || item.isTrue('FetchFailed') && item.reason('FetchFailed') != 'NoSourceArtifact' ||
          item.isFalse('Ready') && !(item.reason('Ready') in ['NoSourceArtifact', 'Progressing'])
        message: *sourceName
      - each: *source
        pending: "!item.?spec.?suspend.orValue(false) && item.status.observedGeneration != item.metadata.generation"
        message: its ${item.kind} ${item.metadata.name} has changed, and is not fetched yet
      # A HelmRelease records a chart's version, but only the digest of an OCI artifact. A chart in a HelmRepository may
      # have been retagged, and would then never match.
      - each: *source
        pending: >-
          object.kind == 'Kustomization' ? item.status.artifact.revision != status.lastAppliedRevision :
          item.kind == 'HelmChart' ? spec.?chart.?spec.?sourceRef.?kind.orValue('') != 'HelmRepository' &&
          !(status.lastAttemptedRevision in [item.status.artifact.revision, 'v' + item.status.artifact.revision]) &&
          item.status.artifact.revision != 'v' + status.lastAttemptedRevision :
          item.kind == 'OCIRepository' && !item.status.artifact.revision.endsWith(status.lastAttemptedRevisionDigest)
        message: its ${item.kind} ${item.metadata.name} has a revision that is not applied yet
      - ready: status.isTrue('Ready')
  - kinds: [HelmRepository.source.toolkit.fluxcd.io]
    owns: []
    note: "spec.suspend ? 'it is suspended' : ''"
    steps:
      # An OCI repository is only an address. Older releases did give it conditions.
      - ready: spec.type == 'oci' && !has(status.conditions)
      - ready: >-
          spec.suspend && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
          c.?observedGeneration.orValue(metadata.generation) >= metadata.generation - 1)
        message: Ready is True
      - failed: status.isTrue('Stalled')
      - degraded: status.isFalse('Ready')
      - pending: status.isTrue('Reconciling')
      - ready: status.isTrue('Ready')
  - kinds: [Alert.notification.toolkit.fluxcd.io, Provider.notification.toolkit.fluxcd.io]
    owns: []
    note: "spec.suspend ? 'it is suspended' : ''"
    steps:
      - failed: status.isTrue('Stalled')
      - degraded: status.isFalse('Ready')
      # From v1beta3 these have no status. Before it, a new one is held back by its observedGeneration of -1.
      - ready: status.isTrue('Ready') || !has(status.conditions)

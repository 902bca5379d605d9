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
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "True", reason: Succeeded, observedGeneration: 2 }]
    - { name: no status yet, is: pending, status: { observedGeneration: -1 } }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: Ready, status: "True", reason: Succeeded, observedGeneration: 1 }]
    - name: broken
      is: failed
      says: the gate is off
      status:
        observedGeneration: 1
        conditions:
          - type: Stalled
            status: "True"
            reason: FeatureGateDisabled
            message: the gate is off
            observedGeneration: 2
          - type: Ready
            status: "False"
            reason: FeatureGateDisabled
            message: the gate is off
            observedGeneration: 2
    - name: retrying
      is: degraded
      says: connection refused
      status:
        observedGeneration: 2
        conditions:
          - { type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 2 }
          - { type: Ready, status: "False", reason: Failed, message: connection refused, observedGeneration: 2 }
    - name: suspended
      is: ready
      says: suspended
      spec: { suspend: true }
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }
    - name: reconciling
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - { type: Reconciling, status: "True", reason: Progressing, observedGeneration: 2 }
          - { type: Ready, status: "True", observedGeneration: 2 }
- kinds: [Kustomization.kustomize.toolkit.fluxcd.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "True", reason: ReconciliationSucceeded, observedGeneration: 2 }
          - { type: Healthy, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: Ready, status: "False", reason: BuildFailed, observedGeneration: 1 }]
    - name: broken
      is: degraded
      says: bad YAML
      status:
        observedGeneration: -1
        conditions:
          - { type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 2 }
          - { type: Ready, status: "False", reason: BuildFailed, message: bad YAML, observedGeneration: 2 }
    - name: waiting for a dependency
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - type: Ready
            status: "False"
            reason: DependencyNotReady
            message: infra is not ready
            observedGeneration: 2
    - name: waiting for an artifact
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - type: Ready
            status: "False"
            reason: ArtifactFailed
            message: Source artifact not found
            observedGeneration: 2
- kinds: [HelmRelease.helm.toolkit.fluxcd.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "True", reason: InstallSucceeded, observedGeneration: 2 }
          - { type: Released, status: "True", observedGeneration: 2 }
          - { type: Drifted, status: "False", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: Stalled, status: "True", reason: RetriesExceeded, observedGeneration: 1 }]
    - name: broken
      is: failed
      status:
        observedGeneration: 2
        conditions:
          - { type: Stalled, status: "True", reason: RetriesExceeded, message: gave up, observedGeneration: 2 }
          - { type: Ready, status: "False", reason: UpgradeFailed, observedGeneration: 2 }
          - { type: Released, status: "False", observedGeneration: 2 }
    - name: the spec changed while an upgrade was failing
      is: pending
      says: earlier spec
      status:
        observedGeneration: 1
        lastAttemptedGeneration: 1
        conditions:
          - { type: Stalled, status: "True", reason: RetriesExceeded, observedGeneration: 2 }
          - { type: Ready, status: "False", reason: UpgradeFailed, observedGeneration: 2 }
    - name: the new spec renames the release, and the old one cannot be uninstalled
      is: degraded
      status:
        observedGeneration: 1
        lastAttemptedGeneration: 1
        conditions: [{ type: Ready, status: "False", reason: UninstallFailed, observedGeneration: 2 }]
    - name: the new spec fails before Helm is run
      is: degraded
      status:
        observedGeneration: 1
        lastAttemptedGeneration: 1
        conditions: [{ type: Ready, status: "False", reason: ValuesError, observedGeneration: 2 }]
    - name: rolled back
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - type: Ready
            status: "False"
            reason: RollbackSucceeded
            message: rolled back to v3
            observedGeneration: 2
          - { type: Released, status: "False", observedGeneration: 2 }
          - { type: Remediated, status: "True", observedGeneration: 2 }
- kinds: [HelmRepository.source.toolkit.fluxcd.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "True", reason: Succeeded, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: Ready, status: "True", reason: Succeeded, observedGeneration: 1 }]
    - name: broken
      is: failed
      says: the gate is off
      status:
        observedGeneration: 1
        conditions:
          - type: Stalled
            status: "True"
            reason: FeatureGateDisabled
            message: the gate is off
            observedGeneration: 2
          - type: Ready
            status: "False"
            reason: FeatureGateDisabled
            message: the gate is off
            observedGeneration: 2
    - name: retrying
      is: degraded
      says: connection refused
      status:
        observedGeneration: 2
        conditions:
          - { type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 2 }
          - { type: Ready, status: "False", reason: Failed, message: connection refused, observedGeneration: 2 }
    - name: suspended
      is: ready
      says: suspended
      spec: { suspend: true }
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }
    - name: reconciling
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - { type: Reconciling, status: "True", reason: Progressing, observedGeneration: 2 }
          - { type: Ready, status: "True", observedGeneration: 2 }
    - { name: OCI, is: ready, spec: { type: oci } }
- kinds: [Alert.notification.toolkit.fluxcd.io, Provider.notification.toolkit.fluxcd.io]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "True", reason: Succeeded, observedGeneration: 2 }]
    - { name: no status yet, is: ready }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: Ready, status: "True", reason: Succeeded, observedGeneration: 1 }]
    - name: broken
      is: failed
      says: the gate is off
      status:
        observedGeneration: 1
        conditions:
          - type: Stalled
            status: "True"
            reason: FeatureGateDisabled
            message: the gate is off
            observedGeneration: 2
          - type: Ready
            status: "False"
            reason: FeatureGateDisabled
            message: the gate is off
            observedGeneration: 2
    - name: retrying
      is: degraded
      says: connection refused
      status:
        observedGeneration: 2
        conditions:
          - { type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 2 }
          - { type: Ready, status: "False", reason: Failed, message: connection refused, observedGeneration: 2 }
    - name: suspended
      is: ready
      says: suspended
      spec: { suspend: true }
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }
    - { name: v1beta2 and not seen yet, is: pending, status: { observedGeneration: -1 } }
- kinds: [Kustomization.kustomize.toolkit.fluxcd.io]
  cases:
    - name: has applied what its source has
      is: ready
      spec: { sourceRef: { kind: OCIRepository, name: app, namespace: flux } }
      status:
        observedGeneration: 2
        lastAppliedRevision: v1@sha256:aa
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: OCIRepository
          metadata: { name: app, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: "v1@sha256:aa" }
            conditions: [{ type: Ready, status: "True", observedGeneration: 5 }]
    - name: its source has moved on
      is: pending
      says: not applied yet
      spec: { sourceRef: { kind: OCIRepository, name: app, namespace: flux } }
      status:
        observedGeneration: 2
        lastAppliedRevision: v1@sha256:aa
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: OCIRepository
          metadata: { name: app, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: "v2@sha256:bb" }
            conditions: [{ type: Ready, status: "True", observedGeneration: 5 }]
    - name: its source has a new tag to fetch
      is: pending
      says: not fetched yet
      spec: { sourceRef: { kind: OCIRepository, name: app, namespace: flux } }
      status:
        observedGeneration: 2
        lastAppliedRevision: v1@sha256:aa
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: OCIRepository
          metadata: { name: app, namespace: flux, generation: 5 }
          status:
            observedGeneration: 4
            artifact: { revision: "v1@sha256:aa" }
            conditions: [{ type: Ready, status: "True", observedGeneration: 4 }]
    - name: its source cannot fetch the new tag
      is: degraded
      says: no such tag
      spec: { sourceRef: { kind: OCIRepository, name: app, namespace: flux } }
      status:
        observedGeneration: 2
        lastAppliedRevision: v1@sha256:aa
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: OCIRepository
          metadata: { name: app, namespace: flux, generation: 5 }
          status:
            observedGeneration: 4
            artifact: { revision: "v1@sha256:aa" }
            conditions: [{ type: Ready, status: "False", message: no such tag, observedGeneration: 5 }]
    - name: suspended, and changed in nothing else
      is: ready
      says: suspended
      spec: { suspend: true }
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "True", observedGeneration: 1 }
    - name: changed while suspended
      is: pending
      says: suspended
      metadata: { generation: 3 }
      spec: { suspend: true }
      status:
        observedGeneration: 3
        conditions:
          - { type: Ready, status: "True", observedGeneration: 1 }
    - name: suspended, which the controller has not seen
      is: pending
      says: suspended
      spec: { suspend: true }
      status:
        observedGeneration: 1
        conditions:
          - { type: Ready, status: "True", observedGeneration: 1 }
    - name: suspended after a failure
      is: degraded
      says: suspended
      spec: { suspend: true }
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "False", observedGeneration: 2 }
    - name: still marked as reconciling an earlier spec
      is: pending
      says: Reconciling is stale
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Reconciling, status: "True", observedGeneration: 1 }
- kinds: [HelmRelease.helm.toolkit.fluxcd.io]
  cases:
    - name: runs its chart
      is: ready
      status:
        observedGeneration: 2
        helmChart: flux/shop-x
        lastAttemptedRevision: 1.0.0
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: HelmChart
          metadata: { name: shop-x, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: 1.0.0 }
            conditions:
              - { type: Ready, status: "True", observedGeneration: 5 }
    - name: its chart is newer
      is: pending
      says: HelmChart shop-x
      status:
        observedGeneration: 2
        helmChart: flux/shop-x
        lastAttemptedRevision: 1.0.0
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: HelmChart
          metadata: { name: shop-x, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: 1.1.0 }
            conditions:
              - { type: Ready, status: "True", observedGeneration: 5 }
    - name: its chart cannot be built
      is: degraded
      says: bad values
      status:
        observedGeneration: 2
        helmChart: flux/shop-x
        lastAttemptedRevision: 1.0.0
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: HelmChart
          metadata: { name: shop-x, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: 1.0.0 }
            conditions:
              - { type: BuildFailed, status: "True", message: bad values, observedGeneration: 5 }
    - name: its chart cannot be fetched
      is: degraded
      says: connection refused
      status:
        observedGeneration: 2
        helmChart: flux/shop-x
        lastAttemptedRevision: 1.0.0
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: HelmChart
          metadata: { name: shop-x, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: 1.0.0 }
            conditions:
              - { type: FetchFailed, status: "True", message: connection refused, observedGeneration: 5 }
    - name: its chart has stalled
      is: failed
      says: no such version
      status:
        observedGeneration: 2
        helmChart: flux/shop-x
        lastAttemptedRevision: 1.0.0
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: HelmChart
          metadata: { name: shop-x, namespace: flux, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: 1.0.0 }
            conditions:
              - { type: Stalled, status: "True", message: no such version, observedGeneration: 5 }
    - name: runs its OCI artifact
      is: ready
      spec: { chartRef: { kind: OCIRepository, name: app } }
      status:
        observedGeneration: 2
        lastAttemptedRevision: 1.0.0+aa
        lastAttemptedRevisionDigest: sha256:aa
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: OCIRepository
          metadata: { name: app, namespace: shop, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: "1.0.0@sha256:aa" }
            conditions: [{ type: Ready, status: "True", observedGeneration: 5 }]
    - name: its OCI artifact is newer
      is: pending
      spec: { chartRef: { kind: OCIRepository, name: app } }
      status:
        observedGeneration: 2
        lastAttemptedRevision: 1.0.0+aa
        lastAttemptedRevisionDigest: sha256:aa
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: source.toolkit.fluxcd.io/v1
          kind: OCIRepository
          metadata: { name: app, namespace: shop, generation: 5 }
          status:
            observedGeneration: 5
            artifact: { revision: "1.0.0@sha256:bb" }
            conditions: [{ type: Ready, status: "True", observedGeneration: 5 }]

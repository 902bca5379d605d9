kind: ReadinessRules
project: Operator Lifecycle Manager
readAt: 992bb09, near v0.46
sources:
  - operator-framework/operator-lifecycle-manager 992bb0977 (v0.46), the CRDs, the API types that it vendors,
    pkg/controller/operators/catalog/{operator,subscription/state}.go and
    pkg/controller/operators/olm/{operator,operatorgroup}.go
rules:
  - kinds: [Subscription.operators.coreos.com]
    steps:
      - degraded: >-
          ['ResolutionFailed', 'BundleUnpackFailed', 'InstallPlanFailed'].exists(t, status.isTrue(t)) ||
          status.state == 'UpgradeFailed'
      # AtLatestKnown only says that the ClusterServiceVersion exists. The outcome is there.
      - each: &installed lookUp('ClusterServiceVersion.operators.coreos.com', status.installedCSV)
        degraded: item.status.phase == 'Failed'
        message: "its ClusterServiceVersion ${item.metadata.name} has failed: ${item.status.message}"
      - each: *installed
        pending: item.?status.?phase.orValue('') != 'Succeeded'
        message: its ClusterServiceVersion ${item.metadata.name} is ${item.?status.?phase.orValue('new')}
      - pending: isAbsent('ClusterServiceVersion.operators.coreos.com', status.installedCSV)
        message: its ClusterServiceVersion ${status.installedCSV} does not exist
      # With manual approval, an upgrade may wait for as long as its owner likes.
      - ready: has(status.installedCSV) && status.reason('InstallPlanPending') == 'RequiresApproval'
        message: ${status.installedCSV} is installed, and an upgrade waits for approval
      - pending: status.isTrue('InstallPlanPending') || status.isTrue('BundleUnpacking')
      # InstallPlanMissing is no trouble by then, since old plans are deleted.
      - ready: status.state == 'AtLatestKnown' && has(status.installedCSV)
      - pending: status.isTrue('CatalogSourcesUnhealthy') || status.isTrue('InstallPlanMissing')
  - kinds: [ClusterServiceVersion.operators.coreos.com]
    detail: status.message
    steps:
      - ready: status.phase == 'Succeeded'
      # Every namespace that an operator serves gets a copy, which is no part of what was deployed there.
      - excused: "'olm.copiedFrom' in metadata.labels"
        message: >-
          it is only a copy from the namespace ${metadata.labels['olm.copiedFrom']},
          where its phase is ${status.?phase.orValue('not set')}
      # It starts again from Pending when what was wrong has changed.
      - degraded: status.phase == 'Failed'
  - kinds: [InstallPlan.operators.coreos.com]
    detail: status.message('Installed')
    finishes: true
    steps:
      - failed: status.phase == 'Failed'
      - ready: status.phase == 'Complete'
  - kinds: [CatalogSource.operators.coreos.com]
    detail: status.message
    steps:
      - degraded: status.reason != ''
      # The state is TRANSIENT_FAILURE for as long as the registry's pod is starting.
      - ready: status.connectionState.lastObservedState == 'READY'
  - kinds: [OperatorGroup.operators.coreos.com]
    steps:
      - degraded: status.isTrue('MultipleOperatorGroup')
      - ready: has(status.lastUpdated)
# These are settings, and records about other objects.
withoutStatus: [OLMConfig.operators.coreos.com, Operator.operators.coreos.com, OperatorCondition.operators.coreos.com]

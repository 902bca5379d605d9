kind: ReadinessRules
project: Argo CD
readAt: 37ee009
recordedAt: { Application.argoproj.io: 3.4.3 }
sources:
  - argoproj/argo-cd 37ee0097cf, pkg/apis/application/v1alpha1/{types,applicationset_types,app_project_types}.go
  - argoproj/argo-cd 37ee0097cf, controller/{appcontroller,state}.go, util/argo/argo.go and cmd/argocd/commands/app.go
  - argoproj/argo-cd 37ee0097cf, applicationset/controllers/applicationset_controller.go
rules:
  - kinds: [Application.argoproj.io]
    owns: []
    steps:
      # An invalid spec is never compared, so this comes first. These conditions have no status: presence is enough.
      - each: status.conditions
        degraded: item.type == 'InvalidSpecError'
        message: ${item.?message.orValue('')}
      # No generation is reported, but the status repeats the sources that it is about, less their empty fields.
      - pending: >-
          !has(spec.sourceHydrator) && [[spec, status.sync.comparedTo].map(x,
          (size(x.?sources.orValue([])) > 0 ? x.sources : [x.source]).map(s, [
          s.?repoURL.orValue(''), s.?path.orValue(''), s.?chart.orValue(''), s.?targetRevision.orValue(''),
          s.?kustomize.?images.orValue([]), s.?helm.?values.orValue(''), s.?helm.?valueFiles.orValue([]),
          s.?helm.?parameters.orValue([]).map(p, [p.name, p.?value.orValue('')])]))].exists(both, both[0] != both[1])
        message: Argo CD has not yet compared the present source
      - pending: spec.destination.namespace != status.sync.comparedTo.destination.namespace
        message: Argo CD has not yet compared the present destination
      # The status is written as a merge patch, which drops nulls, so values are compared one by one, three levels deep.
      - pending: >-
          !has(spec.sources) && [spec.source.helm.valuesObject].exists(x,
          [status.sync.comparedTo.source.helm.valuesObject].exists(y,
          x.exists(a, type(x[a]) != map ? x[a] != y[a] :
          x[a].exists(b, type(x[a][b]) != map ? x[a][b] != y[a][b] :
          x[a][b].exists(c, type(x[a][b][c]) != map && x[a][b][c] != y[a][b][c])))))
        message: Argo CD has not yet compared the present Helm values
      - each: status.conditions
        degraded: item.type.endsWith('Error')
        message: ${item.?message.orValue('')}
      - degraded: status.health.status == 'Degraded'
      - degraded: status.sourceHydrator.currentOperation.phase == 'Failed'
        message: ${status.sourceHydrator.currentOperation.?message.orValue('hydration failed')}
      - pending: status.sourceHydrator.currentOperation.phase == 'Hydrating'
      # A sync has a `finishedAt` between two attempts. During one it has none, and may yet succeed however long it takes.
      - degraded: >-
          status.operationState.phase == 'Running' && status.operationState.retryCount > 0 &&
          has(status.operationState.finishedAt)
        message: "the sync is being retried: ${status.operationState.?message.orValue('')}"
      - pending: has(object.operation) || status.operationState.phase in ['Running', 'Terminating']
        message: a sync is under way
      # A failed hook leaves the application Synced and Healthy. The record stays, so it counts only for this revision.
      - degraded: >-
          status.operationState.phase in ['Failed', 'Error'] &&
          status.operationState.syncResult.?revision.orValue('') == status.sync.?revision.orValue('') &&
          status.operationState.syncResult.?revisions.orValue([]) == status.sync.?revisions.orValue([])
        message: ${status.operationState.?message.orValue('the sync failed')}
      - pending: >-
          status.reconciledAt < status.operationState.finishedAt &&
          !status.operationState.?operation.?sync.?dryRun.orValue(false)
        message: health has not been assessed since the sync ended
      - ready: status.sync.status == 'Synced' && status.health.status == 'Healthy'
      # One suspended CronJob makes the application Suspended, and so does a Rollout that waits at a step.
      - ready: >-
          status.sync.status == 'Synced' && status.health.status == 'Suspended' &&
          status.resources.exists(r, r.kind == 'CronJob') && status.resources.all(r,
          r.kind == 'CronJob' || (has(r.health) ? r.health.status != 'Suspended' : r.kind != 'Rollout'))
        message: in sync, with a CronJob that is suspended
      # An object that has left the source, and that is not pruned, keeps the application OutOfSync for good.
      # A pending message quotes the `status.` fields that were read. The sync's result would be noise there, so it is
      # read as `object.status`.
      - ready: >-
          status.sync.status == 'OutOfSync' && status.health.status == 'Healthy' &&
          status.resources.exists(r, r.status == 'Synced') &&
          [status.resources.filter(r, !(r.?status.orValue('') in ['', 'Synced']))].exists(differing,
          size(differing) > 0 && differing.all(r, r.requiresPruning && (
          [spec.syncPolicy.automated].exists(a, a.?enabled.orValue(true) && !a.?prune.orValue(false)) ||
          object.status.operationState.syncResult.resources.exists(s, s.status == 'PruneSkipped' &&
          s.kind == r.kind && s.name == r.name && s.?namespace.orValue('') == r.?namespace.orValue('')))))
        message: Healthy, and in sync apart from objects that Argo CD does not prune
  - kinds: [ApplicationSet.argoproj.io]
    owns: []
    steps:
      - degraded: status.isTrue('ErrorOccurred')
      - degraded: status.isFalse('ParametersGenerated') || status.isTrue('InvalidRolloutConfig')
      - each: status.resources
        degraded: item.health.status == 'Degraded'
        message: Application ${item.name}
      - pending: status.isTrue('RolloutProgressing')
      - ready: status.isTrue('ResourcesUpToDate')
# A project's status only lists the tokens of its roles.
withoutStatus: [AppProject.argoproj.io]

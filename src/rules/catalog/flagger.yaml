kind: ReadinessRules
project: Flagger
readAt: 15bd6ad
sources:
  - fluxcd/flagger 15bd6ad5, pkg/apis/flagger/v1beta1/{canary,status}.go
  - fluxcd/flagger 15bd6ad5, pkg/canary/{status,deployment_controller}.go and pkg/controller/scheduler.go
rules:
  - kinds: [Canary.flagger.app]
    note: "spec.suspend ? 'it is suspended' : ''"
    steps:
      # The phase stays Failed until Flagger notices a change to the target, so it may be about an earlier deploy.
      - each: >-
          spec.targetRef.kind in ['Deployment', 'DaemonSet'] && status.phase == 'Failed'
          ? lookUp(spec.targetRef.kind + '.apps', spec.targetRef.name) : []
        pending: >-
          item.metadata.managedFields.exists(f,
          f.manager != 'flagger' && !has(f.subresource) && f.time > status.lastTransitionTime)
        message: ${spec.targetRef.kind} ${spec.targetRef.name} has been edited since the last release failed
      - degraded: status.isFalse('Promoted') || status.phase == 'Failed'
      # Flagger looks at its target once in each interval, and until then the phase is that of the last release.
      # A promotion copies the target's template to the primary, with other labels and other names of ConfigMaps and
      # Secrets. So only the rest can be compared.
      - each: >-
          spec.targetRef.kind in ['Deployment', 'DaemonSet'] && status.phase in ['Initialized', 'Succeeded']
          ? lookUp(spec.targetRef.kind + '.apps', spec.targetRef.name + '-primary') : []
        pending: >-
          lookUp(spec.targetRef.kind + '.apps', spec.targetRef.name).exists(target,
          [[target.spec.template, item.spec.template].map(t,
          (t.spec.containers + t.spec.?initContainers.orValue([])).map(c, [
          c.image, c.?command.orValue([]), c.?args.orValue([]), c.?resources.orValue({}),
          c.?readinessProbe.orValue({}), c.?livenessProbe.orValue({}), c.?startupProbe.orValue({}),
          t.spec.?serviceAccountName.orValue(''),
          c.?env.orValue([]).map(e, [e.name, e.?value.orValue('')])]))].exists(both, both[0] != both[1]) ||
          target.spec.template.metadata.annotations.exists(key, key != 'flagger-id' &&
          target.spec.template.metadata.annotations[key] != item.spec.template.metadata.annotations[?key].orValue('')))
        message: ${spec.targetRef.kind} ${spec.targetRef.name} has changed since Flagger last promoted it
      - ready: status.phase in ['Initialized', 'Succeeded']
withoutStatus: [MetricTemplate.flagger.app, AlertProvider.flagger.app]

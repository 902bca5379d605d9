kind: ReadinessRules
project: Gatekeeper
readAt: dd8507e, near v3.24
sources:
  - open-policy-agent/gatekeeper dd8507eb97 (v3.24), the CRDs, apis/status/v1beta1 and
    the statuses set in pkg/controller/
rules:
  # Each of Gatekeeper's pods reports for itself. Violations are about other objects, and so are no trouble here.
  - kinds:
      - _.constraints.gatekeeper.sh
      - _.mutations.gatekeeper.sh
      - ConstraintTemplate.templates.gatekeeper.sh
      - ExpansionTemplate.expansion.gatekeeper.sh
      - Config.config.gatekeeper.sh
      - Provider.externaldata.gatekeeper.sh
    owns: []
    steps:
      - each: status.byPod
        degraded: item.observedGeneration == metadata.generation && size(item.errors) > 0
        message: ${item.errors[0].message}
      - each: status.byPod
        pending: item.?observedGeneration.orValue(0) != metadata.generation
        message: pod ${item.id} has not loaded the present spec
      - each: status.byPod
        pending: object.apiVersion.startsWith('constraints.') && !item.?enforced.orValue(false)
        message: pod ${item.id} does not enforce it yet
      - pending: object.kind == 'ConstraintTemplate' && !status.?created.orValue(false)
        message: its constraint kind has not been created
      - ready: size(status.byPod) > 0
        message: every pod has loaded it
      # Older releases give these two no status.
      - ready: object.kind in ['Config', 'Provider']
withoutStatus: [SyncSet.syncset.gatekeeper.sh, _.status.gatekeeper.sh]

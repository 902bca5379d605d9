- kinds:
    - RequiredLabels.constraints.gatekeeper.sh
    - Assign.mutations.gatekeeper.sh
    - ConstraintTemplate.templates.gatekeeper.sh
    - ExpansionTemplate.expansion.gatekeeper.sh
  cases:
    - { name: no status yet, is: pending }
    - name: healthy
      is: ready
      status: { created: true, totalViolations: 3, byPod: [{ id: a, observedGeneration: 2, enforced: true }] }
    - name: stale
      is: pending
      status:
        created: true
        byPod: [{ id: a, observedGeneration: 2, enforced: true }, { id: a, observedGeneration: 1, enforced: true }]
    - name: broken
      is: degraded
      says: bad rego
      status:
        created: true
        byPod: [{ id: a, observedGeneration: 2, enforced: true, errors: [{ message: bad rego }] }]
- kinds: [Config.config.gatekeeper.sh, Provider.externaldata.gatekeeper.sh]
  cases:
    - { name: no status yet, is: ready }
    - name: healthy
      is: ready
      status: { created: true, totalViolations: 3, byPod: [{ id: a, observedGeneration: 2, enforced: true }] }
    - name: stale
      is: pending
      status:
        created: true
        byPod: [{ id: a, observedGeneration: 2, enforced: true }, { id: a, observedGeneration: 1, enforced: true }]
    - name: broken
      is: degraded
      says: bad rego
      status:
        created: true
        byPod: [{ id: a, observedGeneration: 2, enforced: true, errors: [{ message: bad rego }] }]
- kinds: [RequiredLabels.constraints.gatekeeper.sh]
  reportsGeneration: false
  cases:
    - name: not enforced
      is: pending
      status: { created: true, byPod: [{ id: a, observedGeneration: 2, enforced: false }] }

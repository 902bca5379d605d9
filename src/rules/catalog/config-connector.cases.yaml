- kinds: [SQLInstance.sql.cnrm.cloud.google.com, StorageBucket.storage.cnrm.cloud.google.com]
  cases:
    - name: healthy
      is: ready
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True", reason: UpToDate }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { observedGeneration: 1, conditions: [{ type: Ready, status: "True", reason: UpToDate }] }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: UpdateFailed, message: permission denied }]
    - name: updating
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False", reason: Updating }] }
    - name: waiting for a dependency
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: "False", reason: DependencyNotReady }] }

- kinds:
    - ConfigConnector.core.cnrm.cloud.google.com
    - ConfigConnectorContext.core.cnrm.cloud.google.com
    - ControllerResource.customize.core.cnrm.cloud.google.com
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, healthy: true } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, healthy: true } }
    - name: broken
      is: degraded
      says: no service account
      status: { observedGeneration: 2, healthy: false, errors: [no service account] }
    - { name: generation left at its default, is: ready, status: { observedGeneration: 0, healthy: true } }
    - { name: older operator, is: ready, status: { healthy: true } }

- kinds: [HTTPProxy.projectcontour.io]
  cases:
    - name: healthy
      is: ready
      status:
        currentStatus: valid
        conditions: [{ type: Valid, status: "True", reason: Valid, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        currentStatus: valid
        conditions: [{ type: Valid, status: "True", reason: Valid, observedGeneration: 1 }]
    - name: broken
      is: degraded
      says: service web not found
      status:
        currentStatus: invalid
        conditions:
          - type: Valid
            status: "False"
            reason: ErrorPresent
            observedGeneration: 2
            errors: [{ type: ServiceError, message: service web not found }]
    - name: the default status
      is: pending
      status: { currentStatus: NotReconciled, description: Waiting for controller }
    - { name: before conditions, is: ready, status: { currentStatus: valid } }
    - { name: orphaned, is: degraded, status: { currentStatus: orphaned, description: no root includes it } }

- kinds: [ExtensionService.projectcontour.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Valid, status: "True", reason: Valid, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: Valid, status: "True", reason: Valid, observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: Valid
            status: "False"
            reason: ErrorPresent
            observedGeneration: 2
            errors: [{ type: ServiceError, message: service web not found }]

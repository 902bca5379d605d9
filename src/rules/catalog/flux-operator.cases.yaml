- kinds:
    - FluxInstance.fluxcd.controlplane.io
    - ResourceSet.fluxcd.controlplane.io
    - ResourceSetInputProvider.fluxcd.controlplane.io
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: failed
      says: bad template
      status:
        conditions:
          - { type: Ready, status: "False", observedGeneration: 2 }
          - { type: Stalled, status: "True", reason: BuildFailed, message: bad template, observedGeneration: 2 }
    - name: retrying
      is: degraded
      status: { conditions: [{ type: Ready, status: "False", reason: ReconciliationFailed, observedGeneration: 2 }] }
    - name: waiting for a dependency
      is: pending
      status: { conditions: [{ type: Ready, status: "False", reason: DependencyNotReady, observedGeneration: 2 }] }
    - name: suspended
      is: ready
      says: suspended
      metadata: { annotations: { fluxcd.controlplane.io/reconcile: disabled } }
      status: { conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }

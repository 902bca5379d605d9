- kinds: [TargetGroupBinding.elbv2.k8s.aws]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2 } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1 } }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - { type: Ready, status: "False", reason: FailedCleanup, message: access denied, observedGeneration: 2 }

- kinds: [ListenerRuleConfiguration.gateway.k8s.aws]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, accepted: true, message: Accepted } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, accepted: true, message: Accepted } }
    - name: broken
      is: degraded
      says: secret not found
      status: { observedGeneration: 2, accepted: false, message: secret not found }

- kinds: [GlobalAccelerator.aga.k8s.aws]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        status: DEPLOYED
        conditions: [{ type: Ready, status: "True", reason: AcceleratorReady }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        status: DEPLOYED
        conditions: [{ type: Ready, status: "True", reason: AcceleratorReady }]
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions: [{ type: Ready, status: "False", reason: FailedDeploy, message: Reconciliation failed }]
    - name: provisioning
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Ready, status: Unknown, reason: AcceleratorProvisioning }] }
- kinds: [TargetGroupBinding.elbv2.k8s.aws]
  cases:
    - name: its Service is missing
      is: pending
      says: Service web
      spec: { serviceRef: { name: web } }
      status: { observedGeneration: 2 }
      beside:
        - apiVersion: v1
          kind: Service
          metadata: { name: other, namespace: shop, generation: 5 }

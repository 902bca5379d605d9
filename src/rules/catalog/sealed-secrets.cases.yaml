- kinds: [SealedSecret.bitnami.com]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, conditions: [{ type: Synced, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, conditions: [{ type: Synced, status: "True" }] } }
    - name: broken
      is: degraded
      says: no key
      status:
        observedGeneration: 2
        conditions: [{ type: Synced, status: "False", message: no key could decrypt secret }]

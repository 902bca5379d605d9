- kinds: [ChangeTransferPolicy.promoter.argoproj.io]
  cases:
    - name: healthy
      is: ready
      status:
        active: { dry: { sha: a } }
        proposed: { dry: { sha: a } }
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      says: cannot clone
      status: { conditions: [{ type: Ready, status: "False", message: cannot clone, observedGeneration: 2 }] }
    - name: promoting
      is: pending
      status:
        active: { dry: { sha: a } }
        proposed: { dry: { sha: b } }
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
- kinds: [PromotionStrategy.promoter.argoproj.io]
  cases:
    - name: healthy
      is: ready
      status:
        environments: [{ active: { dry: { sha: a } }, proposed: { dry: { sha: a } } }]
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      says: cannot clone
      status: { conditions: [{ type: Ready, status: "False", message: cannot clone, observedGeneration: 2 }] }
    - name: promoting
      is: pending
      says: prod
      status:
        environments:
          - { active: { dry: { sha: b } }, proposed: { dry: { sha: b } } }
          - { branch: prod, active: { dry: { sha: a } }, proposed: { dry: { sha: b } } }
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
- kinds: [CommitStatus.promoter.argoproj.io]
  cases:
    - name: healthy
      is: ready
      status: { phase: failure, conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      says: cannot clone
      status: { conditions: [{ type: Ready, status: "False", message: cannot clone, observedGeneration: 2 }] }

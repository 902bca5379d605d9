- kinds: [Canary.flagger.app]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { phase: Succeeded, conditions: [{ type: Promoted, status: "True", reason: Succeeded }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: analysis failed
      status:
        phase: Failed
        conditions: [{ type: Promoted, status: "False", reason: Failed, message: analysis failed }]
    - name: first deploy
      is: ready
      status: { phase: Initialized, conditions: [{ type: Promoted, status: "True", reason: Initialized }] }
    - name: analysing
      is: pending
      status: { phase: Progressing, conditions: [{ type: Promoted, status: Unknown, reason: Progressing }] }
    - { name: suspended, is: pending, says: suspended, spec: { suspend: true }, status: { phase: Succeeded } }

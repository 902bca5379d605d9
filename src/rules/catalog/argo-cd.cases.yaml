- kinds: [Application.argoproj.io]
  cases:
    - name: healthy
      is: ready
      spec: { source: { repoURL: "https://git.example.com/shop", targetRevision: v2, path: "" } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo: { source: { repoURL: "https://git.example.com/shop", targetRevision: v2 } }
        health: { status: Healthy }
        reconciledAt: "2026-03-01T10:00:05Z"
        operationState: { phase: Succeeded, syncResult: { revision: b2c3d4e }, finishedAt: "2026-03-01T10:00:00Z" }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      says: not yet compared
      spec: { source: { repoURL: "https://git.example.com/shop", targetRevision: v2 } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo: { source: { repoURL: "https://git.example.com/shop", targetRevision: v1 } }
        health: { status: Healthy }
    - name: the destination changed
      is: pending
      says: not yet compared the present destination
      spec: { destination: { namespace: b } }
      status:
        sync: { status: Synced, comparedTo: { destination: { namespace: a } } }
        health: { status: Healthy }
    - name: broken
      is: degraded
      says: Degraded
      status: { sync: { status: Synced, revision: b2c3d4e }, health: { status: Degraded } }
    - name: several sources
      is: ready
      spec: { sources: [{ repoURL: "https://git.example.com/shop", targetRevision: v2 }] }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo:
            source: { repoURL: "" }
            sources: [{ repoURL: "https://git.example.com/shop", targetRevision: v2 }]
        health: { status: Healthy }
    - name: one of several sources changed
      is: pending
      spec: { sources: [{ repoURL: "https://git.example.com/shop", targetRevision: v2 }] }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo: { sources: [{ repoURL: "https://git.example.com/shop", targetRevision: v1 }] }
        health: { status: Healthy }
    - name: values changed
      is: pending
      says: Helm values
      spec:
        source: { repoURL: "https://git.example.com/shop", targetRevision: v2, helm: { valuesObject: { tag: v2 } } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo:
            source: { repoURL: "https://git.example.com/shop", targetRevision: v2, helm: { valuesObject: { tag: v1 } } }
        health: { status: Healthy }
    - name: a nested value changed
      is: pending
      spec:
        source:
          repoURL: "https://git.example.com/shop"
          targetRevision: v2
          helm: { valuesObject: { probe: null, web: { image: { tag: v2 } } } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo:
            source:
              repoURL: "https://git.example.com/shop"
              targetRevision: v2
              helm: { valuesObject: { web: { image: { tag: v1 } } } }
        health: { status: Healthy }
    - name: values unchanged
      is: ready
      spec:
        source:
          repoURL: "https://git.example.com/shop"
          targetRevision: v2
          helm: { valuesObject: { replicas: 2, image: { tag: v2 } } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo:
            source:
              repoURL: "https://git.example.com/shop"
              targetRevision: v2
              helm: { valuesObject: { image: { tag: v2 }, replicas: 2 } }
        health: { status: Healthy }
    - name: values with a null
      is: ready
      spec:
        source:
          repoURL: "https://git.example.com/shop"
          targetRevision: v2
          helm: { valuesObject: { web: { tag: v2, probe: null } } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo:
            source:
              repoURL: "https://git.example.com/shop"
              targetRevision: v2
              helm: { valuesObject: { web: { tag: v2 } } }
        health: { status: Healthy }
    - name: values whose last key is null
      is: ready
      spec:
        source:
          repoURL: "https://git.example.com/shop"
          helm: { valuesObject: { web: { probe: null }, args: [1, { env: null }], off: null } }
      status:
        sync:
          status: Synced
          revision: b2c3d4e
          comparedTo:
            source: { repoURL: "https://git.example.com/shop", helm: { valuesObject: { web: {}, args: [1, {}] } } }
        health: { status: Healthy }
    - name: invalid spec
      is: degraded
      says: no such project
      status:
        sync: { status: Unknown, revision: b2c3d4e }
        health: { status: Unknown }
        conditions: [{ type: InvalidSpecError, message: no such project }]
    - name: cannot render
      is: degraded
      says: path is missing
      status:
        sync: { status: Unknown, revision: b2c3d4e }
        health: { status: Healthy }
        conditions: [{ type: ComparisonError, message: path is missing }]
    - name: only a warning
      is: ready
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        conditions: [{ type: OrphanedResourceWarning, message: "1 orphan" }]
    - name: out of sync
      is: pending
      says: OutOfSync
      status: { sync: { status: OutOfSync, revision: b2c3d4e }, health: { status: Healthy } }
    - name: progressing
      is: pending
      status: { sync: { status: Synced, revision: b2c3d4e }, health: { status: Progressing } }
    - name: syncing
      is: pending
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        operationState: { phase: Running, syncResult: { revision: b2c3d4e } }
    - name: between two attempts
      is: degraded
      says: apply refused
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        operationState: { phase: Running, retryCount: 2, finishedAt: "2026-03-01T10:00:00Z", message: apply refused }
    - name: a later attempt is under way
      is: pending
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        operationState: { phase: Running, retryCount: 2, message: waiting for completion of hook batch/Job/migrate }
    - name: an object is left, and pruning is off
      is: ready
      says: does not prune
      spec: { syncPolicy: { automated: {} } }
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: Synced }, { hook: true }, { status: OutOfSync, requiresPruning: true }]
    - name: an object is left, and another differs
      is: pending
      spec: { syncPolicy: { automated: {} } }
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: Synced }, { status: OutOfSync }, { status: OutOfSync, requiresPruning: true }]
    - name: an object is left, and another is of a kind that the project forbids
      is: pending
      spec: { syncPolicy: { automated: {} } }
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: Synced }, { status: Unknown }, { status: OutOfSync, requiresPruning: true }]
    - name: every object is left, since the source is empty
      is: pending
      spec: { syncPolicy: { automated: {} } }
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: OutOfSync, requiresPruning: true }]
    - name: an object is left, and the last sync skipped it
      is: ready
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: Synced }, { kind: Secret, name: old, status: OutOfSync, requiresPruning: true }]
        operationState:
          phase: Succeeded
          syncResult: { revision: a1b2c3d, resources: [{ kind: Secret, name: old, status: PruneSkipped }] }
    - name: an object is left, and the last sync skipped only another
      is: pending
      spec: { syncPolicy: { automated: { prune: true } } }
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: Synced }, { kind: Secret, name: old, status: OutOfSync, requiresPruning: true }]
        operationState:
          phase: Succeeded
          syncResult: { revision: a1b2c3d, resources: [{ kind: Secret, name: older, status: PruneSkipped }] }
    - name: an object is left, and a person may yet prune it
      is: pending
      spec: { syncPolicy: { automated: { enabled: false } } }
      status:
        sync: { status: OutOfSync, revision: b2c3d4e }
        health: { status: Healthy }
        resources: [{ status: Synced }, { status: OutOfSync, requiresPruning: true }]
    - name: hook failed
      is: degraded
      says: hook smoke failed
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        operationState: { phase: Failed, syncResult: { revision: b2c3d4e }, message: hook smoke failed }
    - name: an earlier revision failed
      is: ready
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        operationState: { phase: Failed, syncResult: { revision: a1b2c3d } }
    - name: just synced
      is: pending
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        reconciledAt: "2026-03-01T10:00:00Z"
        operationState: { phase: Succeeded, syncResult: { revision: b2c3d4e }, finishedAt: "2026-03-01T10:00:05Z" }
    - name: hydrating
      is: pending
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        sourceHydrator: { currentOperation: { phase: Hydrating } }
    - name: hydration failed
      is: degraded
      says: push refused
      status:
        sync: { status: Synced, revision: b2c3d4e }
        health: { status: Healthy }
        sourceHydrator: { currentOperation: { phase: Failed, message: push refused } }
- kinds: [ApplicationSet.argoproj.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: ErrorOccurred, status: "False" }
          - { type: ParametersGenerated, status: "True" }
          - { type: ResourcesUpToDate, status: "True" }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no key env
      status:
        conditions:
          - { type: ErrorOccurred, status: "True", reason: RenderTemplateParamsError, message: no key env }
          - { type: ResourcesUpToDate, status: "False" }
    - name: bad steps
      is: degraded
      status:
        conditions:
          - { type: InvalidRolloutConfig, status: "True", message: a step matches nothing }
          - { type: ResourcesUpToDate, status: "True" }
    - name: rolling out
      is: pending
      status:
        conditions:
          - { type: ResourcesUpToDate, status: "True" }
          - { type: RolloutProgressing, status: "True", reason: ApplicationSetModified, message: at step 1 }
- kinds: [Application.argoproj.io]
  cases:
    - name: has a suspended CronJob
      is: ready
      says: suspended
      status:
        sync: { status: Synced }
        health: { status: Suspended }
        resources: [{ kind: CronJob }, { kind: Deployment }]
    - name: has a Rollout that may be paused
      is: pending
      status:
        sync: { status: Synced }
        health: { status: Suspended }
        resources: [{ kind: CronJob }, { kind: Rollout }]
- kinds: [ApplicationSet.argoproj.io]
  cases:
    - name: one of its applications is degraded
      is: degraded
      says: Application shop
      status:
        resources: [{ name: shop, health: { status: Degraded } }]
        conditions:
          - { type: ResourcesUpToDate, status: "True" }

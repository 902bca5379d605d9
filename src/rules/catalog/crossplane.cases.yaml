- kinds:
    - Object.kubernetes.crossplane.io
    - Bucket.s3.aws.upbound.io
    - Bucket.s3.aws.m.upbound.io
    - IdentityProviderConfig.eks.aws.upbound.io
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True", reason: Available }
          - { type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True", reason: Available }
          - { type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 1 }
    - name: broken
      is: degraded
      says: access denied
      status:
        conditions:
          - { type: Ready, status: "True", reason: Available }
          - { type: Synced, status: "False", reason: ReconcileError, message: access denied, observedGeneration: 2 }
    - name: paused
      is: pending
      status: { conditions: [{ type: Synced, status: "False", reason: ReconcilePaused, observedGeneration: 2 }] }
    - name: older provider
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True", reason: Available }
          - { type: Synced, status: "True", reason: ReconcileSuccess }
    - name: creating
      is: pending
      status:
        conditions:
          - { type: Ready, status: "False", reason: Creating, observedGeneration: 2 }
          - { type: Synced, status: "True", observedGeneration: 2 }
    - name: waiting for a reference
      is: pending
      status:
        conditions:
          - type: Synced
            status: "False"
            reason: ReconcileError
            message: "cannot resolve references: referenced field was empty"
            observedGeneration: 2
    - name: update failed
      is: degraded
      status:
        conditions:
          - { type: Ready, status: "True", reason: Available }
          - { type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 2 }
          - { type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure, message: invalid tag }
    - name: updating
      is: pending
      status:
        conditions:
          - { type: Ready, status: "True", reason: Available }
          - { type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 2 }
          - { type: AsyncOperation, status: "False", reason: Ongoing }

- kinds:
    - ProviderConfig.aws.upbound.io
    - ClusterProviderConfig.kubernetes.m.crossplane.io
    - StoreConfig.secrets.crossplane.io
  cases:
    - { name: unused, is: ready }
    - { name: in use, is: ready, status: { users: 3 } }

- kinds: [Usage.apiextensions.crossplane.io]
  cases:
    - { name: without Synced, is: ready, status: { conditions: [{ type: Ready, status: "True", reason: Available }] } }

- kinds: [Provider.pkg.crossplane.io, Function.pkg.crossplane.io, Configuration.pkg.crossplane.io]
  cases:
    - name: healthy
      is: ready
      spec: { package: "example.org/p:v2" }
      status:
        currentIdentifier: "example.org/p:v2"
        conditions:
          - { type: Installed, status: "True", reason: ActivePackageRevision, observedGeneration: 2 }
          - { type: Healthy, status: "True", reason: HealthyPackageRevision, observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { package: "example.org/p:v2" }
      status:
        currentIdentifier: "example.org/p:v2"
        conditions:
          - { type: Installed, status: "True", reason: ActivePackageRevision, observedGeneration: 1 }
          - { type: Healthy, status: "True", reason: HealthyPackageRevision, observedGeneration: 1 }
    - name: broken
      is: degraded
      spec: { package: "example.org/p:v2" }
      status:
        conditions:
          - { type: Installed, status: "True", observedGeneration: 2 }
          - type: Healthy
            status: "False"
            reason: UnhealthyPackageRevision
            message: "incompatible dependencies: p"
            observedGeneration: 2
    - name: paused
      is: pending
      status: { conditions: [{ type: Synced, status: "False", reason: ReconcilePaused, observedGeneration: 2 }] }
    - name: no such image
      is: degraded
      status:
        conditions:
          - type: Installed
            status: "False"
            reason: UnpackingPackage
            message: "cannot unpack package: not found"
            observedGeneration: 2
    - name: unpacking
      is: pending
      status:
        conditions:
          - { type: Installed, status: "False", reason: UnpackingPackage, message: Waiting for unpack to complete }
    - name: starting
      is: pending
      status:
        conditions:
          - { type: Installed, status: "True", observedGeneration: 2 }
          - type: Healthy
            status: "False"
            reason: UnhealthyPackageRevision
            message: "provider package deployment is unavailable with message: no replicas"
            observedGeneration: 2
    - name: "old package, no generations"
      is: pending
      spec: { package: "example.org/p:v2" }
      status:
        currentIdentifier: "example.org/p:v1"
        conditions: [{ type: Installed, status: "True" }, { type: Healthy, status: "True" }]

- kinds: [ProviderRevision.pkg.crossplane.io, FunctionRevision.pkg.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: RevisionHealthy, status: "True", observedGeneration: 2 }
          - { type: RuntimeHealthy, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: RevisionHealthy, status: "True", observedGeneration: 1 }
          - { type: RuntimeHealthy, status: "True", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: RevisionHealthy
            status: "False"
            reason: UnhealthyPackageRevision
            message: cannot parse package
            observedGeneration: 2
    - name: paused
      is: pending
      status: { conditions: [{ type: Synced, status: "False", reason: ReconcilePaused, observedGeneration: 2 }] }
    - { name: Crossplane 1, is: ready, status: { conditions: [{ type: Healthy, status: "True" }] } }
    - name: runtime fails
      is: degraded
      status:
        conditions:
          - { type: RevisionHealthy, status: "True", observedGeneration: 2 }
          - type: RuntimeHealthy
            status: "False"
            reason: UnhealthyPackageRevision
            message: cannot apply service
            observedGeneration: 2
    - name: runtime waits
      is: pending
      status:
        conditions:
          - type: RuntimeHealthy
            status: "False"
            reason: UnhealthyPackageRevision
            message: Package revision is not healthy yet
            observedGeneration: 2
    - name: runtime not reported
      is: pending
      status: { conditions: [{ type: RevisionHealthy, status: "True", observedGeneration: 2 }] }
    - name: inactive
      is: ready
      spec: { desiredState: Inactive }
      status: { conditions: [{ type: RevisionHealthy, status: "True", observedGeneration: 2 }] }
    - name: starting
      is: pending
      status:
        conditions:
          - { type: RevisionHealthy, status: "True", observedGeneration: 2 }
          - type: RuntimeHealthy
            status: "False"
            reason: UnhealthyPackageRevision
            message: provider package deployment is unavailable
            observedGeneration: 2

- kinds: [ConfigurationRevision.pkg.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: RevisionHealthy, status: "True", observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: RevisionHealthy, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status:
        conditions:
          - { type: Healthy, status: "False", reason: UnhealthyPackageRevision, message: cannot parse package }

- kinds: [CompositeResourceDefinition.apiextensions.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions: [{ type: Established, status: "True", reason: WatchingCompositeResource, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions: [{ type: Established, status: "True", reason: WatchingCompositeResource, observedGeneration: 1 }]
    - name: broken
      is: pending
      status:
        conditions:
          - { type: Established, status: "False", reason: TerminatingCompositeResource, observedGeneration: 2 }
    - name: claim not offered
      is: pending
      spec: { claimNames: { kind: Db } }
      status: { conditions: [{ type: Established, status: "True", observedGeneration: 2 }] }
    - name: claim offered
      is: ready
      spec: { claimNames: { kind: Db } }
      status:
        conditions:
          - { type: Established, status: "True", observedGeneration: 2 }
          - { type: Offered, status: "True", observedGeneration: 2 }

- kinds: [CompositionRevision.apiextensions.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: ValidPipeline, status: "True", observedGeneration: 2 }
          - { type: Synced, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: ready }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: ValidPipeline, status: "True", observedGeneration: 1 }
          - { type: Synced, status: "True", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: ValidPipeline
            status: "False"
            reason: MissingCapabilities
            message: function cannot compose
            observedGeneration: 2

- kinds: [Lock.pkg.crossplane.io]
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Resolved, status: "True", observedGeneration: 2 }] } }
    - { name: no status yet, is: ready }
    - { name: stale, is: pending, status: { conditions: [{ type: Resolved, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: Resolved
            status: "False"
            reason: DependencyResolutionFailed
            message: no valid version
            observedGeneration: 2

- kinds: [ManagedResourceDefinition.apiextensions.crossplane.io]
  cases:
    - name: healthy
      is: ready
      spec: { state: Active }
      status: { conditions: [{ type: Established, status: "True", observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { state: Active }
      status: { conditions: [{ type: Established, status: "True", observedGeneration: 1 }] }
    - name: broken
      is: pending
      spec: { state: Active }
      status:
        conditions: [{ type: Established, status: "False", reason: PendingManagedResource, observedGeneration: 2 }]
    - name: inactive
      is: ready
      spec: { state: Inactive }
      status:
        conditions: [{ type: Established, status: "False", reason: InactiveManagedResource, observedGeneration: 2 }]

- kinds: [ManagedResourceActivationPolicy.apiextensions.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Healthy, status: "True", reason: Running, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: Healthy, status: "True", reason: Running, observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status:
        conditions:
          - type: Healthy
            status: "False"
            reason: EncounteredErrors
            message: failed to activate 1 of 2
            observedGeneration: 2

- kinds: [Operation.ops.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Succeeded, status: "True", observedGeneration: 2 }
          - { type: Synced, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: Succeeded, status: "True", observedGeneration: 1 }
          - { type: Synced, status: "True", observedGeneration: 1 }
    - name: broken
      is: failed
      status:
        conditions:
          - type: Succeeded
            status: "False"
            reason: PipelineError
            message: failure limit of 5 reached
            observedGeneration: 2
    - name: paused
      is: pending
      status: { conditions: [{ type: Synced, status: "False", reason: ReconcilePaused, observedGeneration: 2 }] }
    - name: retrying
      is: degraded
      status:
        conditions:
          - { type: Succeeded, status: Unknown, reason: PipelineRunning, observedGeneration: 2 }
          - { type: Synced, status: "False", reason: ReconcileError, message: timed out, observedGeneration: 2 }

- kinds: [CronOperation.ops.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Scheduling, status: "True", observedGeneration: 2 }
          - { type: Synced, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: Scheduling, status: "True", observedGeneration: 1 }
          - { type: Synced, status: "True", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        conditions:
          - { type: Scheduling, status: "False", reason: ScheduleInvalid, message: bad schedule, observedGeneration: 2 }
    - name: paused
      is: ready
      status: { conditions: [{ type: Synced, status: "False", reason: ReconcilePaused, observedGeneration: 2 }] }

- kinds: [WatchOperation.ops.crossplane.io]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Watching, status: "True", observedGeneration: 2 }
          - { type: Synced, status: "True", observedGeneration: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions:
          - { type: Watching, status: "True", observedGeneration: 1 }
          - { type: Synced, status: "True", observedGeneration: 1 }
    - name: broken
      is: degraded
      status:
        conditions:
          - { type: Watching, status: "False", reason: WatchFailed, message: no such kind, observedGeneration: 2 }
- kinds: [Bucket.s3.aws.upbound.io]
  cases:
    - name: paused after it was ready
      is: ready
      says: paused
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Synced, status: "False", reason: ReconcilePaused, observedGeneration: 2 }
    - name: synced at an earlier generation
      is: pending
      says: Synced is stale
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Synced, status: "True", observedGeneration: 1 }

- kinds: [Subscription.operators.coreos.com]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      beside:
        - apiVersion: operators.coreos.com/v1alpha1
          kind: ClusterServiceVersion
          metadata: { name: op.v1, namespace: shop }
          status: { phase: Succeeded }
      status: { state: AtLatestKnown, installedCSV: op.v1 }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no such package
      status: { conditions: [{ type: ResolutionFailed, status: "True", message: no such package }] }
    - name: its operator has failed
      is: degraded
      says: install timeout
      beside:
        - apiVersion: operators.coreos.com/v1alpha1
          kind: ClusterServiceVersion
          metadata: { name: op.v1, namespace: shop }
          status: { phase: Failed, message: install timeout }
      status: { state: AtLatestKnown, installedCSV: op.v1 }
    - name: its operator is installing
      is: pending
      says: Installing
      beside:
        - apiVersion: operators.coreos.com/v1alpha1
          kind: ClusterServiceVersion
          metadata: { name: op.v1, namespace: shop }
          status: { phase: Installing }
      status: { state: AtLatestKnown, installedCSV: op.v1 }
    - name: its operator is gone
      is: pending
      says: does not exist
      beside:
        - apiVersion: operators.coreos.com/v1alpha1
          kind: ClusterServiceVersion
          metadata: { name: other, namespace: shop }
          status: { phase: Succeeded }
      status: { state: AtLatestKnown, installedCSV: op.v1 }
    - name: its old plan is gone
      is: ready
      status: { state: AtLatestKnown, installedCSV: op.v1, conditions: [{ type: InstallPlanMissing, status: "True" }] }
    - name: an upgrade waits for approval
      is: ready
      status:
        state: UpgradePending
        installedCSV: op.v1
        conditions: [{ type: InstallPlanPending, status: "True", reason: RequiresApproval }]
    - name: the first install waits for approval
      is: pending
      status:
        state: UpgradePending
        conditions: [{ type: InstallPlanPending, status: "True", reason: RequiresApproval }]
- kinds: [ClusterServiceVersion.operators.coreos.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Succeeded, conditions: [{ phase: Failed }, { phase: Succeeded }] } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, says: install timeout, status: { phase: Failed, message: install timeout } }
    - name: a copy of one that has failed
      is: excused
      says: from the namespace operators, where its phase is Failed
      metadata: &copied { labels: { olm.copiedFrom: operators } }
      status: { phase: Failed, reason: Copied }
    - { name: a copy with no status yet, is: excused, metadata: *copied }
    - { name: a copy of one that works, is: ready, metadata: *copied, status: { phase: Succeeded, reason: Copied } }
    - { name: broken and with other labels, is: degraded, metadata: { labels: { a: b } }, status: { phase: Failed } }
- kinds: [InstallPlan.operators.coreos.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Complete } }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      says: bad CRD
      status: { phase: Failed, conditions: [{ type: Installed, status: "False", message: bad CRD }] }
- kinds: [CatalogSource.operators.coreos.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { connectionState: { lastObservedState: READY } } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, says: no image, status: { reason: RegistryServerError, message: no image } }
    - { name: starting, is: pending, status: { connectionState: { lastObservedState: TRANSIENT_FAILURE } } }
- kinds: [OperatorGroup.operators.coreos.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { lastUpdated: "2026-03-01T10:00:00Z" } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { conditions: [{ type: MultipleOperatorGroup, status: "True" }] } }

kind: ReadinessRules
project: AWS Controllers for Kubernetes
readAt: "95428e7"
sources:
  - aws-controllers-k8s/runtime 95428e7, apis/core/v1alpha1/conditions.go and pkg/condition/condition.go
  - aws-controllers-k8s/runtime 95428e7, pkg/runtime/{reconciler,field_export_reconciler}.go
  - aws-controllers-k8s/runtime 95428e7 and v0.18.0, apis/core/v1alpha1/field_export.go and its reconciler
  - aws-controllers-k8s/runtime v0.40.0, pkg/runtime/adoption_reconciler.go
  - aws-controllers-k8s/rds-controller 8b3f5f2, pkg/resource/db_instance/{sdk,hooks}.go
  - aws-controllers-k8s/acm-controller 0ffda63d32, generator.yaml
rules:
  - kinds: [_.*.services.k8s.aws]
    owns: []
    steps:
      # A terminal error needs a new spec, but nothing says which generation it is about.
      - degraded: status.isTrue('ACK.Terminal') || status.isFalse('ACK.ReferencesResolved')
      - pending: status.hasCondition('ACK.ReferencesResolved') && !status.isTrue('ACK.ReferencesResolved')
      # Waiting for AWS to finish a change is reported as a recoverable error too.
      - pending: >-
          status.isTrue('ACK.Recoverable')
          && status.message('ACK.Recoverable').matches("' state|cannot be modified|in progress|currently being")
      - degraded: status.isTrue('ACK.Recoverable')
      - pending: status.hasCondition('ACK.ResourceSynced') && !status.isTrue('ACK.ResourceSynced')
      - pending: status.isFalse('Ready')
      # An ACM certificate counts as synced whether or not it has been issued.
      - pending: object.apiVersion.startsWith('acm.') && status.status == 'PENDING_VALIDATION'
      - degraded: >-
          object.apiVersion.startsWith('acm.')
          && status.status in ['FAILED', 'VALIDATION_TIMED_OUT', 'EXPIRED', 'REVOKED']
      # Only newer controllers write Ready.
      - ready: status.isTrue('ACK.ResourceSynced') || status.isTrue('Ready')

  - kinds: [AdoptedResource.services.k8s.aws]
    steps:
      - degraded: status.isFalse('ACK.Adopted')
      - ready: status.isTrue('ACK.Adopted')

  - kinds: [FieldExport.services.k8s.aws]
    steps:
      - degraded: status.isTrue('ACK.Terminal') || status.isTrue('ACK.Recoverable')
      # An export that succeeds gets an empty list of conditions. Until its source is synced it gets no status at all.
      - ready: has(status.conditions)
        message: it reports no trouble
      - pending: "true"
        message: nothing is exported yet, as when its source is missing or not synced
withoutStatus: [IAMRoleSelector.services.k8s.aws]

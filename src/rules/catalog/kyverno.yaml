kind: ReadinessRules
project: Kyverno
readAt: 111e07b
sources:
  - kyverno/kyverno 111e07bbec, api/kyverno/{v1/policy_status,v2alpha1/global_context_entry_status}.go and config/crds
  - kyverno/kyverno 111e07bbec, pkg/controllers/{webhook,policystatus,cleanup,deleting} and pkg/globalcontext
rules:
  - kinds: [ClusterPolicy.kyverno.io, Policy.kyverno.io]
    owns: []
    steps:
      # Ready is False, with the reason Failed, merely because the webhook does not cover the policy yet.
      - ready: status.isTrue('Ready')
      # A policy that has become a ValidatingAdmissionPolicy needs no webhook, so it may never get the condition.
      - ready: status.validatingadmissionpolicy.generated
        message: it is enforced by a ValidatingAdmissionPolicy
      # Older releases have a flag in place of the condition.
      - ready: status.ready && !status.hasCondition('Ready')
  - kinds:
      - ValidatingPolicy.policies.kyverno.io
      - MutatingPolicy.policies.kyverno.io
      - GeneratingPolicy.policies.kyverno.io
      - ImageValidatingPolicy.policies.kyverno.io
      - NamespacedValidatingPolicy.policies.kyverno.io
      - NamespacedMutatingPolicy.policies.kyverno.io
      - NamespacedGeneratingPolicy.policies.kyverno.io
      - NamespacedImageValidatingPolicy.policies.kyverno.io
    owns: []
    steps:
      - degraded: status.conditionStatus.isFalse('RBACPermissionsGranted')
      - pending: status.conditionStatus.isFalse('WebhookConfigured')
      - ready: status.conditionStatus.ready
  - kinds: [GlobalContextEntry.kyverno.io]
    owns: []
    steps:
      - degraded: status.isFalse('Ready')
      # Newer releases write no condition: only the time of an API call that worked, and nothing for a watched resource.
      - ready: status.isTrue('Ready') || has(status.lastRefreshTime) || has(spec.kubernetesResource)
# The policies that delete on a schedule record only when they last ran.
withoutStatus:
  - CleanupPolicy.kyverno.io
  - ClusterCleanupPolicy.kyverno.io
  - PolicyException.kyverno.io
  - DeletingPolicy.policies.kyverno.io
  - NamespacedDeletingPolicy.policies.kyverno.io
  - PolicyException.policies.kyverno.io

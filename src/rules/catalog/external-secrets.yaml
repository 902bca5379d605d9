kind: ReadinessRules
project: External Secrets Operator
readAt: cc5bfbc
sources:
  - external-secrets/external-secrets cc5bfbc22, apis/externalsecrets/{v1,v1alpha1} and apis/generators/v1alpha1
  - external-secrets/external-secrets cc5bfbc22, pkg/controllers/{externalsecret,pushsecret,secretstore,cluster*secret}
  - external-secrets/external-secrets 005fb4d12, pkg/controllers/clusterexternalsecret/util.go
rules:
  - kinds: [ExternalSecret.external-secrets.io]
    owns: []
    steps:
      - degraded: status.isFalse('Ready')
      # The synced version starts with the generation. It never moves for a secret that is fetched only once.
      - pending: >-
          !status.syncedResourceVersion.startsWith(string(metadata.generation) + '-') &&
          spec.?refreshPolicy.orValue('') != 'CreatedOnce' &&
          (spec.?refreshPolicy.orValue('') == 'OnChange' || string(spec.?refreshInterval.orValue(1)).matches('[1-9]'))
        message: the present spec has not been synced
      # Ready is True in both of these states, though the Secret does not exist.
      - pending: status.reason('Ready') in ['SecretMissing', 'ResourceMissing']
      - degraded: status.reason('Ready') in ['SecretDeleted', 'ResourceDeleted']
      # When the provider has no data, the Secret is left as it is, even if there has never been one.
      - degraded: status.message('Ready').startsWith('secret retained') && status.?binding.?name.orValue('') == ''
        message: the provider has no data for it, so no Secret was made
      - ready: status.isTrue('Ready')
  - kinds: [PushSecret.external-secrets.io]
    owns: []
    steps:
      - degraded: status.isFalse('Ready')
      - pending: "!status.syncedResourceVersion.startsWith(string(metadata.generation) + '-')"
        message: the present spec has not been pushed
      - ready: status.isTrue('Ready')
  - kinds: [ClusterExternalSecret.external-secrets.io, ClusterPushSecret.external-secrets.io]
    owns: []
    steps:
      - each: status.failedNamespaces
        degraded: "true"
        message: "namespace ${item.namespace}: ${item.?reason.orValue('failed')}"
      - degraded: status.isFalse('Ready')
      # Older releases added a condition of another type for each outcome, with the latest at the end.
      - degraded: status.conditions.exists(c, c.type != 'Ready' && c == status.conditions[size(status.conditions) - 1])
        message: its latest condition is ${status.conditions[size(status.conditions) - 1].type}
      # Ready only says that an ExternalSecret was written to each namespace.
      - each: &children >-
          status.provisionedNamespaces.map(ns,
          lookUp('ExternalSecret.external-secrets.io', ns + '/' + status.externalSecretName))
        degraded: item.exists(secret, secret.isFalse('Ready'))
        message: its ExternalSecret in ${item[0].metadata.namespace}
      - each: *children
        pending: item.exists(secret, !secret.isTrue('Ready'))
        message: its ExternalSecret in ${item[0].metadata.namespace} is not synced yet
      - ready: status.isTrue('Ready')
  - kinds: [SecretStore.external-secrets.io, ClusterSecretStore.external-secrets.io]
    owns: []
    steps:
      - degraded: status.isFalse('Ready')
      # The reason ValidationUnknown is normal for providers that have no way to test their credentials.
      - ready: status.isTrue('Ready')
  - kinds: [GeneratorState.generators.external-secrets.io]
    steps:
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')
withoutStatus: [_.generators.external-secrets.io]

- kinds: [ExternalSecret.external-secrets.io]
  cases:
    - name: healthy
      is: ready
      status: { syncedResourceVersion: "2-9f3a", conditions: [{ type: Ready, status: "True", reason: SecretSynced }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { syncedResourceVersion: "1-9f3a", conditions: [{ type: Ready, status: "True", reason: SecretSynced }] }
    - name: broken
      is: degraded
      says: access denied
      status:
        syncedResourceVersion: "1-9f3a"
        conditions: [{ type: Ready, status: "False", reason: SecretSyncedError, message: access denied }]
    - name: nothing to merge into
      is: pending
      says: SecretMissing
      status: { syncedResourceVersion: "2-9f3a", conditions: [{ type: Ready, status: "True", reason: SecretMissing }] }
    - name: gone from the provider
      is: degraded
      status: { syncedResourceVersion: "2-9f3a", conditions: [{ type: Ready, status: "True", reason: SecretDeleted }] }
    - name: the provider never had any data
      is: degraded
      says: no Secret was made
      status:
        syncedResourceVersion: "2-9f3a"
        binding: { name: "" }
        conditions: [{ type: Ready, status: "True", message: secret retained due to DeletionPolicy=Retain }]
    - name: its Secret is kept from when the provider had data
      is: ready
      status:
        syncedResourceVersion: "2-9f3a"
        binding: { name: db }
        conditions: [{ type: Ready, status: "True", message: secret retained due to DeletionPolicy=Retain }]
    - name: created once
      is: ready
      spec: { refreshPolicy: CreatedOnce }
      status: { syncedResourceVersion: "1-9f3a", conditions: [{ type: Ready, status: "True", reason: SecretSynced }] }
    - name: never refreshed
      is: ready
      spec: { refreshInterval: "0s" }
      status: { syncedResourceVersion: "1-9f3a", conditions: [{ type: Ready, status: "True", reason: SecretSynced }] }
- kinds: [PushSecret.external-secrets.io]
  cases:
    - name: healthy
      is: ready
      status: { syncedResourceVersion: "2-9f3a", conditions: [{ type: Ready, status: "True", reason: Synced }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { syncedResourceVersion: "1-9f3a", conditions: [{ type: Ready, status: "True", reason: Synced }] }
    - name: broken
      is: degraded
      status: { conditions: [{ type: Ready, status: "False", reason: Errored, message: access denied }] }
- kinds: [ClusterExternalSecret.external-secrets.io, ClusterPushSecret.external-secrets.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { provisionedNamespaces: [shop], conditions: [{ type: Ready, status: "True" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: shop
      status:
        failedNamespaces: [{ namespace: shop, reason: already exists }]
        conditions: [{ type: Ready, status: "False" }]
    - name: not ready
      is: degraded
      status: { conditions: [{ type: Ready, status: "False", message: no namespace matches }] }
    - name: older release in trouble
      is: degraded
      status: { conditions: [{ type: Ready, status: "True" }, { type: PartiallyReady, status: "True" }] }
    - name: older release recovered
      is: ready
      status: { conditions: [{ type: NotReady, status: "True" }, { type: Ready, status: "True" }] }
- kinds: [SecretStore.external-secrets.io, ClusterSecretStore.external-secrets.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True", reason: Valid }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status:
        conditions: [{ type: Ready, status: "False", reason: InvalidProviderConfig, message: unable to create client }]
    - name: cannot be validated
      is: ready
      status: { conditions: [{ type: Ready, status: "True", reason: ValidationUnknown }] }
- kinds: [GeneratorState.generators.external-secrets.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True", reason: Created }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status: { conditions: [{ type: Ready, status: "False", reason: Error, message: cleanup failed }] }
- kinds: [ClusterExternalSecret.external-secrets.io]
  cases:
    - name: its secrets are synced
      is: ready
      status:
        externalSecretName: db
        provisionedNamespaces: [a]
        conditions:
          - { type: Ready, status: "True" }
      beside:
        - apiVersion: external-secrets.io/v1
          kind: ExternalSecret
          metadata: { name: db, namespace: a, generation: 5 }
          status: { conditions: [{ type: Ready, status: "True" }] }
    - name: one of its secrets is new
      is: pending
      says: not synced yet
      status:
        externalSecretName: db
        provisionedNamespaces: [a]
        conditions:
          - { type: Ready, status: "True" }
      beside:
        - apiVersion: external-secrets.io/v1
          kind: ExternalSecret
          metadata: { name: db, namespace: a, generation: 5 }
          status: { conditions: [] }
    - name: one of its secrets fails
      is: degraded
      says: no such key
      status:
        externalSecretName: db
        provisionedNamespaces: [a]
        conditions:
          - { type: Ready, status: "True" }
      beside:
        - apiVersion: external-secrets.io/v1
          kind: ExternalSecret
          metadata: { name: db, namespace: a, generation: 5 }
          status: { conditions: [{ type: Ready, status: "False", message: no such key }] }

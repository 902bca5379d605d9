- kinds: [Certificate.cert-manager.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Ready, status: "True", reason: Ready, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      says: order is invalid
      status:
        conditions:
          - { type: Ready, status: "False", reason: DoesNotExist, observedGeneration: 2 }
          - { type: Issuing, status: "False", reason: Failed, message: order is invalid, observedGeneration: 2 }
    - name: issuing
      is: pending
      status:
        conditions:
          - { type: Ready, status: "False", reason: DoesNotExist, observedGeneration: 2 }
          - { type: Issuing, status: "True", reason: DoesNotExist, observedGeneration: 2 }
    - name: edited during the back-off after a failure
      is: degraded
      says: rateLimited
      status:
        lastFailureTime: "2026-03-01T10:00:00Z"
        conditions:
          - { type: Ready, status: "False", reason: DoesNotExist, observedGeneration: 2 }
          - { type: Issuing, status: "False", reason: Failed, message: rateLimited, observedGeneration: 1 }
    - name: renewing
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Issuing, status: "True", reason: Renewing, observedGeneration: 2 }
    - name: issued
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Issuing, status: "False", reason: Issued, observedGeneration: 2 }
    - name: renewal failed
      is: degraded
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Issuing, status: "False", reason: Failed, observedGeneration: 2 }
    - name: expired
      is: degraded
      status: { conditions: [{ type: Ready, status: "False", reason: Expired, observedGeneration: 2 }] }
- kinds: [Issuer.cert-manager.io, ClusterIssuer.cert-manager.io]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Ready, status: "True", reason: KeyPairVerified, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { conditions: [{ type: Ready, status: "True", observedGeneration: 1 }] } }
    - name: broken
      is: degraded
      says: secret ca not found
      status:
        conditions:
          - { type: Ready, status: "False", reason: ErrGetKeyPair, message: secret ca not found, observedGeneration: 2 }
- kinds: [CertificateRequest.cert-manager.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Approved, status: "True" }, { type: Ready, status: "True", reason: Issued }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      status:
        conditions:
          - { type: Approved, status: "True" }
          - { type: Ready, status: "False", reason: Failed, message: cannot sign }
    - name: denied
      is: failed
      status: { conditions: [{ type: Denied, status: "True", reason: Policy, message: name not allowed }] }
    - name: waiting
      is: pending
      status: { conditions: [{ type: Approved, status: "True" }, { type: Ready, status: "False", reason: Pending }] }
- kinds: [Order.acme.cert-manager.io, Challenge.acme.cert-manager.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: valid } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, says: wrong TXT record, status: { state: invalid, reason: wrong TXT record } }
    - { name: not finalized, is: pending, status: { state: ready } }
- kinds: [Certificate.cert-manager.io]
  cases:
    - name: still issuing for an earlier generation
      is: pending
      says: Issuing is stale
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Issuing, status: "True", reason: SecretMismatch, observedGeneration: 1 }
    - name: put back after a failed issuance
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True", observedGeneration: 2 }
          - { type: Issuing, status: "False", reason: Failed, observedGeneration: 1 }
    - name: its issuer is missing
      is: degraded
      says: Issuer ca does not exist
      spec: { issuerRef: { name: ca } }
      status:
        conditions:
          - { type: Ready, status: "False", observedGeneration: 2 }
          - { type: Issuing, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: cert-manager.io/v1
          kind: Issuer
          metadata: { name: other, namespace: shop, generation: 5 }
    - name: its issuer is there
      is: pending
      spec: { issuerRef: { name: ca, kind: ClusterIssuer } }
      status:
        conditions:
          - { type: Ready, status: "False", observedGeneration: 2 }
          - { type: Issuing, status: "True", observedGeneration: 2 }
      beside:
        - apiVersion: cert-manager.io/v1
          kind: ClusterIssuer
          metadata: { name: ca, generation: 5 }

kind: ReadinessRules
project: cert-manager
readAt: 2d0d7f7
recordedAt: { Certificate.cert-manager.io: 1.12.5 }
sources:
  - cert-manager/cert-manager 2d0d7f7f7, pkg/apis/{certmanager,acme}/v1 and pkg/acme/util.go
  - cert-manager/cert-manager 2d0d7f7f7, internal/controller/certificates/policies/{constants,policies}.go
  - cert-manager/cert-manager 2d0d7f7f7, pkg/controller/certificaterequests/sync.go
  - cert-manager/cert-manager 2d0d7f7f7, the conditions set under pkg/controller/certificates and pkg/issuer
rules:
  - kinds: [Certificate.cert-manager.io]
    # Before 1.13, a change of the key is answered with Ready for the new generation, and only then with Issuing.
    settlingSeconds: 3
    owns: []
    steps:
      # Going back to the spec of the present certificate starts no issuance, so the failure is never withdrawn.
      - ready: >-
          status.isTrue('Ready') && status.conditions.exists(c,
          c.type == 'Issuing' && c.status == 'False' && c.observedGeneration < metadata.generation)
      # A failed issuance is tried again after a back-off. Ready stays True while an older certificate is valid.
      - degraded: status.isFalse('Issuing') && status.reason('Issuing') != 'Issued'
      # An edit that leaves the request as it was does not end the back-off, and the failure keeps its old generation.
      - each: status.conditions
        degraded: item.type == 'Issuing' && item.status == 'False' && has(status.lastFailureTime) && status.isFalse('Ready')
        message: "the last issuance failed: ${item.message}"
      # With no issuer, a request waits and says nothing. Other groups are those of external issuers.
      - degraded: >-
          status.conditions.exists(c, c.type == 'Issuing' && c.status == 'True') &&
          spec.issuerRef.?group.orValue('') in ['', 'cert-manager.io'] &&
          isAbsent(spec.issuerRef.?kind.orValue('Issuer') + '.cert-manager.io', spec.issuerRef.name)
        message: its ${spec.issuerRef.?kind.orValue('Issuer')} ${spec.issuerRef.name} does not exist
      # A routine renewal holds nothing up, unless an earlier attempt at it has failed.
      - pending: status.isTrue('Issuing') && (status.reason('Issuing') != 'Renewing' || has(status.lastFailureTime))
      - degraded: status.reason('Ready') == 'Expired'
      - ready: status.isTrue('Ready')
  - kinds: [Issuer.cert-manager.io, ClusterIssuer.cert-manager.io]
    owns: []
    steps:
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')
  - kinds: [CertificateRequest.cert-manager.io]
    finishes: true
    steps:
      - failed: status.isTrue('Denied') || status.isTrue('InvalidRequest')
      - failed: status.reason('Ready') in ['Failed', 'Denied']
      - ready: status.isTrue('Ready')
  - kinds: [Order.acme.cert-manager.io, Challenge.acme.cert-manager.io]
    detail: status.reason
    finishes: true
    steps:
      - failed: status.state in ['invalid', 'expired', 'errored']
      # The state "ready" only means that an order can now be finalized.
      - ready: status.state == 'valid'

kind: ReadinessRules
project: Sealed Secrets
readAt: 86671a8
sources:
  - bitnami-labs/sealed-secrets 86671a88, pkg/controller/controller.go and cmd/controller/main.go
rules:
  # A controller that runs with --update-status=false writes no status, so its objects stay pending.
  - kinds: [SealedSecret.bitnami.com]
    owns: []
    steps:
      # The controller gives up after a few retries, but the status does not say whether it has.
      - degraded: status.isFalse('Synced')
      - ready: status.isTrue('Synced')

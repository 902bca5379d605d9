kind: ReadinessRules
project: Flux Operator
readAt: 17c6aea, near v0.58
sources:
  - controlplaneio-fluxcd/flux-operator 17c6aea (v0.58), api/v1 and internal/controller/
rules:
  # A ResourceSet is Ready once it is applied, unless `spec.wait` is set.
  - kinds: [_.fluxcd.controlplane.io]
    note: "metadata.annotations['fluxcd.controlplane.io/reconcile'] == 'disabled' ? 'it is suspended' : ''"
    steps:
      - failed: status.isTrue('Stalled')
      - pending: status.reason('Ready') in ['DependencyNotReady', 'Progressing']
      - degraded: status.isFalse('Ready')
      - pending: status.isTrue('Reconciling')
      - ready: status.isTrue('Ready')

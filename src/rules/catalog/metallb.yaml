kind: ReadinessRules
project: MetalLB
readAt: 7938d3f, near v0.16
sources:
  - metallb/metallb 7938d3f89 (v0.16), config/crd/bases/ and api/v1beta1/configurationstate_types.go
rules:
  # Mistakes in the other kinds are reported here, for the configuration as a whole.
  - kinds: [ConfigurationState.metallb.io]
    detail: status.errorSummary
    steps:
      - degraded: status.result == 'Invalid'
      - ready: status.result == 'Valid'
# A pool's status only counts its addresses, and those of Services are records.
withoutStatus: [_.metallb.io]

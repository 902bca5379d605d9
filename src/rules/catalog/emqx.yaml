kind: ReadinessRules
project: EMQX Operator
readAt: 2ca6a10, near 2.2.30
sources:
  - emqx/emqx-operator 2ca6a10d (2.2.30), apis/apps/v2beta1/status.go and controllers/apps/v2beta1/status_machine.go
rules:
  - kinds: [EMQX.apps.emqx.io]
    steps:
      # The conditions are the steps taken so far, so those that say Progressing stay True. An update removes Ready.
      - ready: status.isTrue('Ready')

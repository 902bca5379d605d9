kind: ReadinessRules
project: Flagger
sources:
  - fluxcd/flagger 15bd6ad5, pkg/apis/flagger/v1beta1/{canary,status}.go
  - fluxcd/flagger 15bd6ad5, pkg/canary/status.go and pkg/controller/scheduler.go
rules:
  - kinds: [Canary.flagger.app]
    steps:
      - pending: spec.suspend
        message: it is suspended
      # The phase stays Failed until Flagger notices a change to the target, so it may be about an earlier deploy.
      - degraded: status.isFalse('Promoted') || status.phase == 'Failed'
      - ready: status.phase in ['Initialized', 'Succeeded']
withoutStatus: [MetricTemplate.flagger.app, AlertProvider.flagger.app]

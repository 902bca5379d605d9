kind: ReadinessRules
project: Argo Events
readAt: 6478ece
sources:
  - argoproj/argo-events 6478ece49, pkg/apis/events/v1alpha1/{status,eventbus,eventsource,sensor}_types.go
  - argoproj/argo-events 6478ece49, the conditions set under pkg/reconciler
rules:
  # Deployed says that the workload was written. Nothing in these statuses tells whether its pods run.
  - kinds: [EventBus.argoproj.io]
    steps:
      - degraded: status.isFalse('Configured') || status.isFalse('Deployed')
      - ready: status.isTrue('Deployed') && status.conditions.all(c, c.status == 'True')
  - kinds: [EventSource.argoproj.io, Sensor.argoproj.io]
    steps:
      - pending: status.reason('Deployed') == 'EventBusNotReady'
      - degraded: >-
          ['SourcesProvided', 'DependenciesProvided', 'TriggersProvided', 'Deployed'].exists(t, status.isFalse(t))
      - ready: status.isTrue('Deployed') && status.conditions.all(c, c.status == 'True')

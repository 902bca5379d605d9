kind: ReadinessRules
project: Grafana Operator
readAt: v5.24.0
sources:
  - grafana/grafana-operator v5.24.0, api/v1beta1/{common,grafana_types}.go, controllers/controller_shared.go,
    controllers/{grafana,dashboard,notificationpolicy}_controller.go and
    controllers/reconcilers/grafana/complete_reconciler.go
  - grafana/grafana-operator 60d3ebd2, controllers/manifest_controller.go
  - grafana/grafana-operator v5.6.0, the status types in api/v1beta1 and controllers/dashboard_controller.go
  - grafana/grafana-operator v4.10.1, api/integreatly/v1alpha1 and the statuses set under controllers
rules:
  - kinds: [Grafana.grafana.integreatly.org]
    detail: status.lastMessage
    steps:
      - ready: spec.suspend && status.isTrue('Suspended')
        message: it is suspended, as its spec asks
      - pending: spec.suspend
        message: it is not suspended yet
      # The last stage calls Grafana's API, so it fails for as long as the pod is starting.
      - pending: status.stage == 'complete' && status.stageStatus == 'failed' && !has(spec.external)
        message: Grafana is not answering
      - degraded: status.stageStatus == 'failed'
      - pending: status.isFalse('GrafanaReady') || status.isTrue('Suspended')
      - ready: status.stage == 'complete' && status.stageStatus == 'success'
  # Dashboards, data sources, folders, alerting objects and everything else that is sent to a Grafana.
  - kinds: [_.grafana.integreatly.org]
    steps:
      # Suspending removes every other condition.
      - ready: spec.suspend && status.isTrue('Suspended')
        message: it is suspended, as its spec asks
      - pending: spec.suspend || status.isTrue('Suspended')
      # A Grafana that is still starting does not count as a match.
      - pending: status.isTrue('NoMatchingInstance') || status.isTrue('NoMatchingFolder')
      - pending: status.NoMatchingInstances
      # InvalidSpec is also set when a download fails, and is retried.
      # A GrafanaManifest keeps it after a retry succeeds, as when a Secret that it reads comes later.
      - degraded: status.isTrue('InvalidSpec') && !status.isTrue('ManifestSynchronized')
      - degraded: status.isTrue('NotificationPolicyLoopDetected')
      # Each kind names the condition after itself, as in DashboardSynchronized.
      - each: status.conditions
        degraded: item.type.endsWith('Synchronized') && status.isFalse(item.type)
      - ready: status.conditions.exists(c, c.type.endsWith('Synchronized') && status.isTrue(c.type))
      # Releases from before conditions record a hash after a success, and a data source's error in lastMessage.
      - degraded: "!has(status.conditions) && status.lastMessage != ''"
      - ready: "!has(status.conditions) && status.hash != ''"
  # Version 4 has a group of its own.
  - kinds: [Grafana.integreatly.org, GrafanaDataSource.integreatly.org, GrafanaNotificationChannel.integreatly.org]
    detail: status.message
    steps:
      # A Grafana is failing for as long as its pod is starting.
      - pending: status.phase == 'failing' && status.message.contains('not ready')
      - degraded: status.phase == 'failing'
      # This is the phase of an object that works.
      - ready: status.phase == 'reconciling' && status.message == 'success'
  - kinds: [GrafanaDashboard.integreatly.org]
    detail: status.error.error
    steps:
      - degraded: has(status.error)
        message: the download failed
      # Only a dashboard that is downloaded gets a status.
      - ready: "true"
        message: it reports no trouble
withoutStatus:
  # A route has no controller of its own: the policy that selects it reports for it.
  - GrafanaNotificationPolicyRoute.grafana.integreatly.org
  - GrafanaFolder.integreatly.org

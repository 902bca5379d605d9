kind: ReadinessRules
project: KEDA
readAt: 8b4f083
recordedAt: { ScaledObject.keda.sh: 2.20.2 }
sources:
  - kedacore/keda 8b4f083ca, apis/{keda,eventing}/v1alpha1 and controllers/keda/scaled{object,job}_controller.go
  - kedacore/keda 8b4f083ca and v2.20.0, the conditions set under pkg/scaling and pkg/eventemitter
rules:
  - kinds: [ScaledObject.keda.sh, ScaledJob.keda.sh]
    # After a change, the result of the first poll is often overwritten with the old conditions, so only the second
    # poll can be believed. The limit keeps a long interval from using up the default deadline.
    settlingSeconds: "spec.?pollingInterval.orValue(30) < 120 ? spec.?pollingInterval.orValue(30) + 5 : 125"
    owns: []
    steps:
      # An HPA has no metrics for a while after new pods start. Version 2.20 reports that under Ready.
      - pending: status.reason('Ready') == 'HPAMetricsUnavailable'
      - degraded: status.isFalse('Ready') || status.reason('Ready') == 'PartialTriggerError'
      - degraded: status.isTrue('Fallback')
      # With a fallback, a trigger that fails leaves Ready True.
      - each: status.externalMetricNames
        degraded: has(spec.fallback) && status.health[item].status == 'Failing'
        message: the metric ${item} cannot be read
      # No trigger is polled during a pause.
      - ready: >-
          status.isTrue('Paused') && (metadata.annotations['autoscaling.keda.sh/paused'] == 'true' ||
          'autoscaling.keda.sh/paused-replicas' in metadata.annotations)
        message: it is paused, as its annotation asks
      # Paused is also True when only one direction is held, and scaling then goes on in the other.
      - pending: >-
          status.isTrue('Paused') && !metadata.?annotations.orValue({}).exists(k,
          k.startsWith('autoscaling.keda.sh/paused-scale-') && metadata.annotations[k] == 'true')
        message: it is still paused
      # "Did not receive" means that there are metrics, but that the pods are too new to be counted.
      - pending: status.isFalse('HPAActive') && !status.message('HPAActive').contains('did not receive metrics')
      # Ready is True before any trigger has been tried. Active is False whenever there is no work, which is normal.
      - pending: status.hasCondition('Active') && !status.isTrue('Active') && !status.isFalse('Active')
        message: its triggers have not been polled yet
      - ready: status.isTrue('Ready')
  - kinds: [CloudEventSource.eventing.keda.sh, ClusterCloudEventSource.eventing.keda.sh]
    owns: []
    steps:
      - degraded: status.isFalse('Active')
      - ready: status.isTrue('Active')
# These report nothing about their own health.
withoutStatus: [TriggerAuthentication.keda.sh, ClusterTriggerAuthentication.keda.sh]

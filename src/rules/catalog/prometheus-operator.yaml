kind: ReadinessRules
project: Prometheus Operator
readAt: 6adcebc
recordedAt: { Prometheus.monitoring.coreos.com: 0.87.1 }
sources:
  - prometheus-operator/prometheus-operator 6adcebc50, pkg/apis/monitoring/v1/{types,prometheus_types}.go
  - prometheus-operator/prometheus-operator 6adcebc50, pkg/operator/{operator,statefulset_reporter}.go
  - prometheus-operator/prometheus-operator 6adcebc50, pkg/{prometheus,prometheus/agent,alertmanager}/operator.go
rules:
  - kinds:
      - Prometheus.monitoring.coreos.com
      - PrometheusAgent.monitoring.coreos.com
      - Alertmanager.monitoring.coreos.com
      - ThanosRuler.monitoring.coreos.com
    owns: [StatefulSet, DaemonSet]
    note: "spec.paused ? 'it is paused' : ''"
    steps:
      - degraded: status.isFalse('Reconciled')
      # Availability is read from StatefulSets, so an agent that runs as a DaemonSet never has it.
      - ready: spec.mode == 'DaemonSet' && status.isTrue('Reconciled')
      # Available counts the ready pods of any revision.
      - pending: status.updatedReplicas < status.replicas
      # Available stays True while a StatefulSet is being deleted to be recreated, as after a change of storage.
      - pending: status.availableReplicas < spec.?replicas.orValue(1)
      # Available is False, and then Degraded, while pods start, so neither is a sign of trouble.
      - ready: status.isTrue('Available') && status.isTrue('Reconciled')
      - ready: status.isTrue('Available') && !status.hasCondition('Reconciled')
  - kinds:
      - ServiceMonitor.monitoring.coreos.com
      - PodMonitor.monitoring.coreos.com
      - Probe.monitoring.coreos.com
      - ScrapeConfig.monitoring.coreos.com
      - PrometheusRule.monitoring.coreos.com
      - AlertmanagerConfig.monitoring.coreos.com
    owns: []
    steps:
      - each: status.bindings
        degraded: item.isFalse('Accepted')
        message: ${item.namespace}/${item.name} rejects it
      - each: status.bindings
        pending: size(item.conditions) > 0 && !item.isTrue('Accepted')
        message: ${item.namespace}/${item.name} has not accepted the present spec
      # Bindings are optional, and exist only once a workload selects the object, so having none is normal.
      - ready: "true"

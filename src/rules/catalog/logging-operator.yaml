kind: ReadinessRules
project: Logging Operator
readAt: 51679aa
sources:
  - kube-logging/logging-operator 51679aa5, pkg/sdk/logging/api/v1beta1, pkg/resources/model/reconciler.go and the
    configuration check in pkg/resources/fluentd/fluentd.go
rules:
  - kinds: [Logging.logging.banzaicloud.io]
    steps:
      # Its `problems` also hold advice, such as that a selector matches no namespace yet.
      - degraded: status.configCheckResults.exists(hash, !status.configCheckResults[hash])
        message: its configuration has failed the check
      - ready: size(status.configCheckResults) > 0
        message: its configuration has passed the check
      - ready: spec.flowConfigCheckDisabled
      - ready: "!has(spec.fluentd) && !has(spec.syslogNG)"
        message: it has no aggregator of its own to check
  - kinds:
      - Output.logging.banzaicloud.io
      - ClusterOutput.logging.banzaicloud.io
      - SyslogNGOutput.logging.banzaicloud.io
      - SyslogNGClusterOutput.logging.banzaicloud.io
    steps:
      - degraded: size(status.problems) > 0
        message: ${status.problems[0]}
      # It is active only while a flow sends to it.
      - ready: has(status.active)

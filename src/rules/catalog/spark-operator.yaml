kind: ReadinessRules
project: Spark Operator
readAt: v2.5.2
sources:
  - kubeflow/spark-operator v2.5.2, api/v1beta2/{,scheduled}sparkapplication_types.go,
    api/v1alpha1/sparkconnect_types.go, pkg/util/sparkapplication.go and the controllers in
    internal/controller/{sparkapplication,scheduledsparkapplication,sparkconnect}
rules:
  - kinds: [SparkApplication.sparkoperator.k8s.io]
    detail: status.applicationState.errorMessage
    finishes: true
    steps:
      - pending: spec.suspend
        message: it is suspended
      # FAILED is only reached once the restart policy allows no more attempts.
      - failed: status.applicationState.state == 'FAILED'
      - degraded: status.applicationState.state in ['FAILING', 'SUBMISSION_FAILED']
      - ready: status.applicationState.state == 'COMPLETED'
      - pending: >-
          status.applicationState.state == 'RUNNING' &&
          status.executorState.exists(e, status.executorState[e] == 'PENDING') &&
          !status.executorState.exists(e, status.executorState[e] == 'RUNNING')
        message: no executor is running yet
      # An application that always restarts never becomes COMPLETED, and a streaming one is not meant to.
      - ready: >-
          status.applicationState.state == 'RUNNING' && (spec.restartPolicy.type == 'Always' ||
          spec.sparkConf.exists(key, key.startsWith('spark.streaming.') || key.startsWith('spark.sql.streaming.')))
      - pending: status.applicationState.state == 'RUNNING'
        message: waiting for it to complete, since its restart policy is not Always
  - kinds: [ScheduledSparkApplication.sparkoperator.k8s.io]
    detail: status.reason
    steps:
      - degraded: status.scheduleState == 'FailedValidation'
      # A suspended schedule has nothing to do, and is skipped before any status is written.
      - ready: spec.suspend || status.scheduleState == 'Scheduled'
  - kinds: [SparkConnect.sparkoperator.k8s.io]
    steps:
      - degraded: status.state == 'Failed'
      - ready: status.state == 'Ready'

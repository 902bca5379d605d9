- kinds: [SparkApplication.sparkoperator.k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { applicationState: { state: COMPLETED } } }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      says: driver exited
      status: { applicationState: { state: FAILED, errorMessage: driver exited with 1 } }
    - { name: submission will be retried, is: degraded, status: { applicationState: { state: SUBMISSION_FAILED } } }
    - name: submitted
      is: pending
      spec: { restartPolicy: { type: Always } }
      status: { applicationState: { state: SUBMITTED } }
    - { name: suspended, is: pending, spec: { suspend: true }, status: { applicationState: { state: SUSPENDED } } }
    - name: batch job running
      is: pending
      spec: { restartPolicy: { type: Never } }
      status: { applicationState: { state: RUNNING } }
    - name: runs for ever
      is: ready
      spec: { restartPolicy: { type: Always } }
      status: { applicationState: { state: RUNNING }, executorState: { exec-1: FAILED, exec-2: RUNNING } }
    - name: streaming
      is: ready
      spec: { sparkConf: { spark.sql.streaming.checkpointLocation: "/checkpoints" } }
      status: { applicationState: { state: RUNNING } }
    - name: waiting for executors
      is: pending
      spec: { restartPolicy: { type: Always } }
      status: { applicationState: { state: RUNNING }, executorState: { exec-1: PENDING } }
- kinds: [ScheduledSparkApplication.sparkoperator.k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { scheduleState: Scheduled } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: bad schedule
      status: { scheduleState: FailedValidation, reason: bad schedule }
    - { name: suspended, is: ready, spec: { suspend: true } }
- kinds: [SparkConnect.sparkoperator.k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { state: Ready } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, status: { state: Failed } }
    - { name: starting, is: pending, status: { state: NotReady } }

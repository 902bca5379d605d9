kind: ReadinessRules
project: Apache Flink Kubernetes Operator
readAt: release-1.15.0
sources:
  - apache/flink-kubernetes-operator release-1.15.0, CommonStatus.java, ResourceLifecycleState.java,
    JobManagerDeploymentStatus.java, Flink{StateSnapshot,BlueGreenDeployment}Status.java, ReconciliationUtils.java,
    AbstractFlinkResourceReconciler.java, AbstractFlinkDeploymentObserver.java, BlueGreenDeploymentService.java
    and FlinkStateSnapshotController.java
  - apache/flink-kubernetes-operator release-1.6.0, CommonStatus.java and ReconciliationMetadata.java
  - apache/flink-kubernetes-operator 6e9caeb4, AbstractFlinkService.java and Session{Reconciler,Observer}.java
rules:
  - kinds: [FlinkDeployment.flink.apache.org, FlinkSessionJob.flink.apache.org]
    detail: status.error
    steps:
      # Before 1.8 the generation is only recorded inside the JSON of the last reconciled spec.
      - pending: >-
          !has(status.observedGeneration) && status.reconciliationStatus.lastReconciledSpec.contains('"generation":') &&
          !status.reconciliationStatus.lastReconciledSpec.matches(
          '"generation":' + string(metadata.generation) + '[,}]')
        message: the operator has not acted on this spec yet
      # Unlike a pause of reconciliation, this is a state that the spec asks for, and that the operator calls final.
      - ready: >-
          spec.job.state == 'suspended' && size(status.?error.orValue('')) == 0 &&
          (status.lifecycleState == 'SUSPENDED' || status.jobStatus.state == 'SUSPENDED')
        message: it is suspended, as its spec asks
      - pending: spec.job.state == 'suspended' || status.lifecycleState == 'SUSPENDED'
      # The job that runs after a rollback is the previous one, and stays so until the spec changes.
      - failed: status.reconciliationStatus.state == 'ROLLED_BACK' || status.lifecycleState == 'ROLLED_BACK'
      - failed: >-
          status.jobStatus.state == 'FAILED' && status.reconciliationStatus.state == 'DEPLOYED' &&
          spec.flinkConfiguration['execution.runtime-mode'].upperAscii() == 'BATCH' &&
          string(spec.flinkConfiguration[?'kubernetes.operator.job.restart.failed'].orValue('')) != 'true'
      - degraded: status.jobManagerDeploymentStatus == 'ERROR' || status.reconciliationStatus.state == 'ROLLING_BACK'
      # A spec that is rejected leaves the previous job running, and shows only as an error.
      - degraded: size(status.error) > 0
      - pending: status.reconciliationStatus.state == 'UPGRADING'
      # The operator's own settings may have it restart a failed job.
      - degraded: status.jobStatus.state in ['FAILED', 'FAILING', 'RESTARTING'] || status.lifecycleState == 'FAILED'
      - pending: status.lifecycleState != 'STABLE'
      # The JobManager of a finished job may have been shut down. An upgraded session cluster says FINISHED too.
      - ready: has(spec.job) && status.jobStatus.state == 'FINISHED'
      - pending: status.jobManagerDeploymentStatus != 'READY'
      - pending: >-
          status.jobStatus.state == 'RUNNING' &&
          spec.flinkConfiguration['execution.runtime-mode'].upperAscii() == 'BATCH'
        message: waiting for the batch job to finish
      - ready: status.jobStatus.state == 'RUNNING'
      # A session cluster has no job, but an upgrade or an error leaves a job state behind, which is never cleared.
      - ready: >-
          status.jobManagerDeploymentStatus == 'READY' && !has(spec.job) && (!status.?jobStatus.?state.hasValue() ||
          status.jobStatus.state == 'FINISHED' || status.lifecycleState == 'STABLE')
  - kinds: [FlinkBlueGreenDeployment.flink.apache.org]
    detail: status.error
    steps:
      # An abandoned transition goes back to the active colour, with the job marked FAILING.
      - degraded: status.jobStatus.state in ['FAILING', 'FAILED'] || size(status.error) > 0
      - ready: status.blueGreenState in ['ACTIVE_BLUE', 'ACTIVE_GREEN'] && status.jobStatus.state == 'RUNNING'
  - kinds: [FlinkStateSnapshot.flink.apache.org]
    detail: status.error
    finishes: true
    steps:
      - failed: status.state in ['FAILED', 'ABANDONED']
      # A snapshot with attempts left is put back to TRIGGER_PENDING.
      - degraded: status.state == 'TRIGGER_PENDING' && status.failures > 0
      - ready: status.state == 'COMPLETED'

kind: ReadinessRules
project: Argo Rollouts
readAt: 9f8d111
sources:
  - argoproj/argo-rollouts 9f8d111d8, pkg/apis/rollouts/v1alpha1/{types,analysis_types,experiment_types}.go
  - argoproj/argo-rollouts 9f8d111d8, rollout/sync.go, utils/rollout/rolloututil.go and experiments/experiment.go
  - argoproj/argo-rollouts v0.7.0, pkg/apis/rollouts/v1alpha1/types.go
rules:
  - kinds: [Rollout.argoproj.io]
    detail: status.message
    steps:
      - pending: >-
          has(spec.workloadRef) &&
          metadata.annotations['rollout.argoproj.io/workload-generation'] != status.workloadObservedGeneration
        message: the controller has not yet acted on the referenced workload's latest change
      # An abort lasts until someone retries or changes the template. A referenced workload's template can change
      # without a new generation here, so in that case the abort may be an old one.
      # It may also be old when `replicas` has changed: the controller then scales first, and copies the rest of the
      # status to the new generation.
      - failed: >-
          status.abort && status.reason('Progressing') == 'RolloutAborted' && !has(spec.workloadRef) &&
          status.?replicas.orValue(0) == spec.?replicas.orValue(1)
      # A spec is also invalid while a Service or template that it names is missing, and a deadline stops nothing.
      - degraded: status.phase == 'Degraded'
      - degraded: status.isTrue('InvalidSpec') || status.isTrue('ReplicaFailure')
      - degraded: status.reason('Progressing') in ['RolloutAborted', 'ProgressDeadlineExceeded']
      # A pause with no rollout under way holds nothing up.
      - ready: >-
          spec.paused && !has(status.pauseConditions) && status.stableRS == status.currentPodHash &&
          ['replicas', 'updatedReplicas', 'availableReplicas'].all(count,
          status[?count].orValue(0) == spec.?replicas.orValue(1))
        message: it is paused, and fully rolled out
      - pending: spec.paused || size(status.pauseConditions) > 0
        message: it is paused
      - pending: status.controllerPause
        message: it is resuming from a pause
      - pending: status.updatedReplicas > spec.replicas
        message: it is being scaled down
      - ready: status.phase == 'Healthy'
      # The remaining steps are for releases from before the phase was added.
      - pending: has(status.phase)
      - pending: >-
          status.?updatedReplicas.orValue(0) < spec.?replicas.orValue(1) ||
          status.?availableReplicas.orValue(0) < status.?updatedReplicas.orValue(0)
        message: not all replicas are updated and available
      - pending: >-
          has(spec.strategy.canary) && !has(spec.strategy.canary.trafficRouting) &&
          status.replicas > status.updatedReplicas
        message: old replicas are still running
      - pending: has(spec.strategy.blueGreen) && status.?blueGreen.?activeSelector.orValue('') != status.currentPodHash
        message: the active Service has not been switched over
      - ready: status.stableRS == status.currentPodHash
      # Before that field, only a canary recorded its stable ReplicaSet, and a blue-green one was done once switched.
      - ready: "!has(status.stableRS) && (status.canary.stableRS == status.currentPodHash || has(spec.strategy.blueGreen))"
  - kinds: [AnalysisRun.argoproj.io]
    detail: status.message
    finishes: true
    steps:
      # An inconclusive run is over too: it leaves the decision to a person.
      - failed: status.phase in ['Failed', 'Error', 'Inconclusive']
      - ready: status.phase == 'Successful'
  - kinds: [Experiment.argoproj.io]
    detail: status.message
    finishes: true
    steps:
      - failed: status.phase in ['Failed', 'Error', 'Inconclusive']
      - degraded: status.isTrue('InvalidSpec')
      - ready: status.phase == 'Successful'
      # With no duration and no analysis, nothing ends an experiment. Running means that its pods are available.
      - ready: status.phase == 'Running' && has(status.availableAt) && !has(spec.duration) && !has(spec.analyses)
withoutStatus: [AnalysisTemplate.argoproj.io, ClusterAnalysisTemplate.argoproj.io]

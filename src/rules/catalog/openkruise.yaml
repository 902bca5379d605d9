kind: ReadinessRules
project: OpenKruise
readAt: 07169cf
sources:
  - openkruise/kruise 07169cfac, config/crd/bases/, apis/apps/{v1alpha1,v1beta1}/ and pkg/util/tools.go
  - openkruise/kruise 07169cfac, pkg/controller/{cloneset,statefulset,sidecarset,uniteddeployment}/
  - openkruise/kruise 07169cfac, pkg/controller/{broadcastjob,imagepulljob,resourcedistribution}/
  - openkruise/kruise 07169cfac, pkg/controller/{ephemeraljob,containerrecreaterequest}/
    and pkg/daemon/containerrecreate/
  - openkruise/rollouts 9dd6279, api/{v1alpha1,v1beta1}/rollout_types.go and pkg/controller/{rollout,trafficrouting}/
# A partition is the number of pods that are meant to stay old, so a workload that has reached it is ready.
rules:
  - kinds: [CloneSet.apps.kruise.io, StatefulSet.apps.kruise.io]
    steps:
      - degraded: status.isFalse('Progressing')
      # These conditions can outlast the error, so they count only while there is work left.
      - degraded: >-
          (status.isTrue('FailedScale') || status.isTrue('FailedUpdate')
          || status.isTrue('FailedCreatePod') || status.isTrue('FailedUpdatePod'))
          && (status.replicas != spec.replicas
          || status.?updatedReplicas.orValue(0) < status.?expectedUpdatedReplicas.orValue(spec.replicas))
      - pending: "!has(status.observedGeneration)"
        message: the controller has not reported on it yet
      # A Rollout moves the partition step by step.
      - pending: "'rollouts.kruise.io/in-progressing' in metadata.annotations"
        message: a Rollout is still releasing it
      - pending: >-
          (spec.updateStrategy.paused || spec.updateStrategy.rollingUpdate.paused)
          && status.?updatedReplicas.orValue(0) < spec.?replicas.orValue(1)
        message: its update is paused
      - pending: status.?readyReplicas.orValue(0) < spec.?replicas.orValue(1)
        message: ${status.?readyReplicas.orValue(0)} of ${spec.?replicas.orValue(1)} pods are ready
      - pending: status.replicas > spec.replicas || status.availableReplicas < spec.replicas
      - ready: spec.updateStrategy.type == 'OnDelete'
      - pending: status.?updatedReplicas.orValue(0) < status.expectedUpdatedReplicas
      - ready: has(status.expectedUpdatedReplicas)
      - each: "[spec.?updateStrategy.?rollingUpdate.?partition.orValue(spec.?updateStrategy.?partition.orValue(0))]"
        ready: >-
          spec.?replicas.orValue(1) - status.?updatedReplicas.orValue(0)
          <= (type(item) == int ? item : (spec.?replicas.orValue(1) * int(item.replace('%', '')) + 99) / 100)
      - pending: "true"
        message: ${status.?updatedReplicas.orValue(0)} of ${spec.?replicas.orValue(1)} pods are up to date

  - kinds: [DaemonSet.apps.kruise.io]
    steps:
      - pending: "!has(status.observedGeneration)"
        message: the controller has not reported on it yet
      - pending: "'rollouts.kruise.io/in-progressing' in metadata.annotations"
        message: a Rollout is still releasing it
      - pending: status.numberReady < status.desiredNumberScheduled || status.numberUnavailable > 0
      - ready: spec.updateStrategy.type == 'OnDelete'
      - ready: status.?updatedNumberScheduled.orValue(0) >= status.desiredNumberScheduled
      - pending: spec.updateStrategy.rollingUpdate.paused
        message: its update is paused
      - each: "[spec.updateStrategy.rollingUpdate.partition]"
        ready: >-
          status.desiredNumberScheduled - status.?updatedNumberScheduled.orValue(0)
          <= (type(item) == int ? item : (status.desiredNumberScheduled * int(item.replace('%', '')) + 99) / 100)

  - kinds: [SidecarSet.apps.kruise.io]
    steps:
      - pending: "!has(status.observedGeneration)"
        message: the controller has not reported on it yet
      - pending: status.readyPods < status.matchedPods
      - ready: spec.updateStrategy.type == 'NotUpdate' || status.updatedPods >= status.matchedPods
      - pending: spec.updateStrategy.paused
        message: its update is paused
      - each: "[spec.updateStrategy.partition]"
        ready: >-
          status.matchedPods - status.updatedPods
          <= (type(item) == int ? item : (status.matchedPods * int(item.replace('%', '')) + 99) / 100)

  - kinds: [UnitedDeployment.apps.kruise.io]
    steps:
      - degraded: status.isTrue('SubsetFailure')
      - degraded: status.isFalse('SubsetProvisioned') || status.isFalse('SubsetUpdated')
      - pending: "!has(status.observedGeneration)"
        message: the controller has not reported on it yet
      - pending: status.replicas != spec.replicas || status.?readyReplicas.orValue(0) < status.replicas
      - ready: status.?updatedReplicas.orValue(0) >= status.replicas
      # The status does not count updated pods by subset, so partitions cannot be checked.
      - ready: spec.updateStrategy.manualUpdate.partitions.exists(s, spec.updateStrategy.manualUpdate.partitions[s] > 0)

  - kinds: [BroadcastJob.apps.kruise.io]
    finishes: true
    steps:
      - failed: status.phase == 'failed' || status.isTrue('Failed')
      # Under the failure policy Continue, a job completes even though pods failed.
      - failed: status.phase == 'completed' && status.failed > 0
      - degraded: status.failed > 0
      - ready: status.phase == 'completed' || status.isTrue('Complete')
      # Under the completion policy Never, it keeps running to serve new nodes.
      - ready: spec.completionPolicy.type == 'Never' && status.phase == 'running' && status.succeeded >= status.desired

  - kinds: [ImagePullJob.apps.kruise.io]
    finishes: true
    detail: status.message
    steps:
      - failed: has(status.completionTime) && status.failed > 0
      - degraded: status.failed > 0
      - ready: has(status.completionTime)
      - ready: spec.completionPolicy.type == 'Never' && status.succeeded >= status.desired

  - kinds: [ImageListPullJob.apps.kruise.io]
    finishes: true
    steps:
      - failed: has(status.completionTime) && status.succeeded < status.desired
      - degraded: size(status.failedImageStatuses) > 0
        message: some images could not be pulled
      - ready: has(status.completionTime) || (status.desired > 0 && status.succeeded >= status.desired)

  - kinds: [EphemeralJob.apps.kruise.io]
    finishes: true
    steps:
      - failed: status.phase == 'Failed'
      - degraded: status.phase == 'Error' || status.failed > 0
      - ready: status.phase == 'Succeeded'

  - kinds: [ContainerRecreateRequest.apps.kruise.io]
    finishes: true
    detail: status.message
    steps:
      # Completed only means that it is over. It has a message if it was given up.
      - failed: status.phase == 'Completed' && has(status.message)
      - each: status.containerRecreateStates
        failed: status.phase == 'Completed' && item.phase == 'Failed'
        message: container ${item.name} was not recreated
      - ready: status.phase == 'Completed'

  - kinds: [ResourceDistribution.apps.kruise.io]
    steps:
      - degraded: status.failed > 0
      - ready: has(status.observedGeneration)

  # These only keep count of other objects' pods.
  - kinds:
      - WorkloadSpread.apps.kruise.io
      - PodProbeMarker.apps.kruise.io
      - PersistentPodState.apps.kruise.io
      - PodUnavailableBudget.policy.kruise.io
    steps:
      - pending: status.currentAvailable < status.desiredAvailable
      - ready: has(status.observedGeneration)

  - kinds: [AdvancedCronJob.apps.kruise.io]
    steps:
      - ready: "true"
        message: a schedule has no status to wait for

  - kinds: [Rollout.rollouts.kruise.io, TrafficRouting.rollouts.kruise.io]
    detail: status.message
    steps:
      - ready: spec.disabled && status.phase == 'Disabled'
      - pending: status.isTrue('Progressing')
      # Succeeded is False after the user has put the old version back, which leaves a healthy workload.
      - ready: status.phase == 'Healthy'

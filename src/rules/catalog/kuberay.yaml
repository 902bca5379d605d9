kind: ReadinessRules
project: KubeRay
readAt: feeaf72, near v1.7
sources:
  - ray-project/kuberay feeaf72fa (v1.7), ray-operator/apis/ray/v1,
    controllers/ray/ray{cluster,job,service}_controller.go and controllers/ray/utils/consistency.go
# A new generation is written only together with some other change of the status, so it may stay old for good.
rules:
  - kinds: [RayCluster.ray.io]
    ignoreGeneration: true
    detail: status.reason
    steps:
      - ready: spec.suspend && status.state == 'suspended'
        message: it is suspended, as its spec asks
      - pending: spec.suspend
      - degraded: status.isTrue('ReplicaFailure') || status.state == 'failed'
      # The state stays ready once it has been.
      - pending: status.isFalse('HeadPodReady')
      - pending: status.?readyWorkerReplicas.orValue(0) < status.desiredWorkerReplicas
        message: ${status.?readyWorkerReplicas.orValue(0)} of ${status.desiredWorkerReplicas} workers are ready
      - each: spec.workerGroupSpecs
        pending: >-
          !item.?suspend.orValue(false) && status.?desiredWorkerReplicas.orValue(0) < item.replicas &&
          item.replicas <= item.?maxReplicas.orValue(item.replicas)
        message: the operator has not yet asked for all the workers
      - ready: status.state == 'ready'
  - kinds: [RayService.ray.io]
    ignoreGeneration: true
    steps:
      - ready: spec.suspend && status.isTrue('Suspended')
        message: it is suspended, as its spec asks
      - degraded: status.reason('Ready') in ['InitializingTimeout', 'ValidationFailed']
      - each: status.pendingServiceStatus.applicationStatuses
        degraded: item.status in ['DEPLOY_FAILED', 'UNHEALTHY']
        message: "a new application is ${item.status}: ${item.message}"
      # It stays Ready on the old cluster while a new one starts.
      - pending: spec.suspend || status.isTrue('UpgradeInProgress') || status.pendingServiceStatus.rayClusterName != ''
      - each: status.activeServiceStatus.applicationStatuses
        degraded: item.status in ['DEPLOY_FAILED', 'UNHEALTHY']
        message: "an application is ${item.status}: ${item.message}"
      - each: status.activeServiceStatus.applicationStatuses
        pending: item.status != 'RUNNING'
        message: an application is ${item.status}
      # Its conditions carry the generation that may stay old. Older releases have none.
      - ready: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
        message: Ready is True
      - ready: "!has(status.conditions) && status.serviceStatus == 'Running'"
  - kinds: [RayJob.ray.io]
    ignoreGeneration: true
    detail: status.message
    finishes: true
    steps:
      # A job that was stopped counts as Complete too.
      - failed: >-
          status.jobDeploymentStatus in ['Failed', 'ValidationFailed'] ||
          status.jobDeploymentStatus == 'Complete' && status.jobStatus != 'SUCCEEDED'
      - degraded: status.jobDeploymentStatus == 'Retrying'
      - ready: status.jobDeploymentStatus == 'Complete'
withoutStatus: [RayCronJob.ray.io]

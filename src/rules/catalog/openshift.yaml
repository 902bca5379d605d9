kind: ReadinessRules
project: OpenShift
readAt: 2a3d739
sources:
  - openshift/api 2a3d73913, route/v1/types.go and apps/v1/
  - openshift/openshift-controller-manager 26d20feae, pkg/apps/deploymentconfig/deploymentconfig_controller.go
rules:
  - kinds: [Route.route.openshift.io]
    steps:
      - each: status.ingress
        degraded: item.isFalse('Admitted')
        message: router ${item.?routerName.orValue('default')}
      - each: status.ingress
        pending: item.hasCondition('Admitted') && !item.isTrue('Admitted')
        message: router ${item.?routerName.orValue('default')}
      - each: status.ingress
        ready: item.isTrue('Admitted')
      - pending: "true"
        message: no router has admitted it yet

  - kinds: [DeploymentConfig.apps.openshift.io]
    note: "spec.paused ? 'it is paused' : ''"
    steps:
      # While it is paused, the counts are those of its last rollout, which may be of another template.
      - each: "spec.paused ? lookUp('ReplicationController', metadata.name + '-' + string(status.latestVersion)) : []"
        pending: item.spec.template.spec.containers.map(c, c.image) != spec.template.spec.containers.map(c, c.image)
        message: its images have not been rolled out
      # A rollout that has failed or was cancelled is not tried again.
      - failed: >-
          status.isFalse('Progressing')
          && status.reason('Progressing') in ['ProgressDeadlineExceeded', 'RolloutCancelled']
      - degraded: status.isFalse('Progressing') || status.isTrue('ReplicaFailure')
      - pending: status.latestVersion == 0
        message: nothing has triggered its first rollout
      - pending: >-
          status.hasCondition('Progressing') && status.reason('Progressing') != 'NewReplicationControllerAvailable'
      # A test config is scaled to zero after each rollout.
      - ready: spec.test && status.isTrue('Progressing')
      - pending: status.replicas != spec.replicas || status.updatedReplicas < spec.replicas
      # Available is not asked for, since it is False at zero replicas.
      - ready: status.availableReplicas >= spec.?replicas.orValue(1)

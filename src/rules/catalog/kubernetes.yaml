kind: ReadinessRules
project: Kubernetes
readAt: 10b39a3
recordedAt: { HorizontalPodAutoscaler.autoscaling: 1.34.3 }
sources:
  - kubernetes/api 10b39a39b, types.go of each group
  - kubernetes/kubernetes 0006726896, pkg/controller/podautoscaler/{horizontal,replica_calculator}.go
  - kubernetes/kubernetes 05c8d381f1, pkg/controller/podautoscaler/metrics/client.go
  - kubernetes/kubernetes 003e86297d, pkg/controller/disruption/disruption.go
rules:
  - kinds: [Node]
    steps:
      # Unknown means that the kubelet has gone quiet. False is also what a node says while it starts.
      - degraded: status.hasCondition('Ready') && !status.isTrue('Ready') && !status.isFalse('Ready')
      - degraded: status.isTrue('MemoryPressure') || status.isTrue('DiskPressure') || status.isTrue('PIDPressure')
      - pending: status.isTrue('NetworkUnavailable')
      # A cordoned node is healthy.
      - ready: status.isTrue('Ready')
  - kinds: [ReplicationController]
    steps:
      - degraded: status.isTrue('ReplicaFailure')
      - pending: status.?readyReplicas.orValue(0) < spec.?replicas.orValue(1)
        message: ${status.?readyReplicas.orValue(0)} of ${spec.?replicas.orValue(1)} replicas are ready
      - pending: spec.minReadySeconds > 0 && status.?availableReplicas.orValue(0) < spec.?replicas.orValue(1)
        message: some replicas have not been ready for long enough
      - ready: has(status.observedGeneration) && status.?replicas.orValue(0) == spec.?replicas.orValue(1)
  - kinds: [HorizontalPodAutoscaler.autoscaling]
    # The controller looks at each autoscaler every 15 s, and no sooner for a change.
    settlingSeconds: 17
    steps:
      - degraded: status.isFalse('AbleToScale') && status.reason('AbleToScale').startsWith('Failed')
      - ready: status.reason('ScalingActive') == 'ScalingDisabled'
        message: scaling is off while its target is at zero replicas
      # Read as autoscaling/v1, it has its conditions as JSON in an annotation.
      - ready: metadata.annotations['autoscaling.alpha.kubernetes.io/conditions'].contains('"ScalingDisabled"')
      - pending: >-
          (has(status.currentReplicas) || status.desiredReplicas > 0) &&
          status.?currentReplicas.orValue(0) < spec.?minReplicas.orValue(1)
        message: it has ${status.?currentReplicas.orValue(0)} of at least ${spec.?minReplicas.orValue(1)} replicas
      # There are metrics, but the pods are too new to be counted.
      - ready: status.message('ScalingActive').contains('did not receive metrics')
      # An API that is registered and down gives other words, and so does an adapter that lacks the metric.
      - excused: status.message('ScalingActive').matches('could not find the requested resource|no custom metrics API')
        message: it cannot scale, since the cluster does not serve its metrics API
      # New pods have no metrics until they are first scraped.
      - pending: status.message('ScalingActive').contains('no metrics returned from resource metrics API')
      - degraded: status.isFalse('ScalingActive')
      # AbleToScale is not enough, since a target below the minimum is scaled up before any metric is read.
      # ScalingLimited only says that it is at its minimum or maximum.
      - ready: status.isTrue('ScalingActive')
      # The same again for autoscaling/v1.
      - each: &v1 >-
          [metadata.annotations['autoscaling.alpha.kubernetes.io/conditions']]
          .filter(c, c.contains('"AbleToScale","status":"True"'))
        ready: item.matches('"ScalingActive","status":"True"|did not receive metrics')
      - each: *v1
        excused: item.matches('could not find the requested resource|no custom metrics API')
        message: it cannot scale, since the cluster does not serve its metrics API
      - each: *v1
        degraded: >-
          item.contains('"ScalingActive","status":"False"') &&
          !item.contains('no metrics returned from resource metrics API')
        message: it is not scaling; read it as autoscaling/v2 to see why
      - pending: "'autoscaling.alpha.kubernetes.io/conditions' in metadata.annotations"
        message: it is not scaling yet; read it as autoscaling/v2 to see why
  - kinds: [PodDisruptionBudget.policy]
    steps:
      - degraded: status.reason('DisruptionAllowed') == 'SyncFailed'
      # Allowing no disruption is normal, and so is asking for more pods than there are, if all of those are healthy.
      # If minAvailable is a number, expectedPods counts every selected pod, even a finished Job's.
      - ready: >-
          status.currentHealthy < status.desiredHealthy && status.currentHealthy < status.expectedPods &&
          type(spec.minAvailable) == int && status.expectedPods - status.currentHealthy <=
          selected('Pod').filter(pod, pod.status.phase in ['Succeeded', 'Failed']).size()
        message: ${status.currentHealthy} of its pods are healthy, and the others have ended
      - pending: status.currentHealthy < status.desiredHealthy && status.currentHealthy < status.expectedPods
        message: ${status.currentHealthy} of the ${status.desiredHealthy} pods that it needs are healthy
      - ready: status.observedGeneration > 0
        message: ${status.?currentHealthy.orValue(0)} of its pods are healthy
  - kinds: [PersistentVolume]
    detail: status.message
    steps:
      - degraded: status.phase == 'Failed'
      # A Released volume cannot be claimed until it has been reclaimed.
      - ready: status.phase in ['Available', 'Bound']
  - kinds: [VolumeAttachment.storage.k8s.io]
    steps:
      - degraded: has(status.attachError)
        message: ${status.attachError.?message.orValue('attaching failed')}
      - degraded: has(status.detachError)
        message: ${status.detachError.?message.orValue('detaching failed')}
      - ready: status.attached
  - kinds: [CertificateSigningRequest.certificates.k8s.io, PodCertificateRequest.certificates.k8s.io]
    finishes: true
    steps:
      - failed: status.isTrue('Denied') || status.isTrue('Failed')
      - ready: has(status.certificate) || status.isTrue('Issued')
      - pending: "true"
        message: "${status.isTrue('Approved') ? 'it is approved, but' : 'so far'} no certificate has been issued"
  - kinds: [ValidatingAdmissionPolicy.admissionregistration.k8s.io]
    steps:
      # Warnings from type checking do not keep a policy from being enforced.
      - ready: status.observedGeneration > 0
  - kinds: [ServiceCIDR.networking.k8s.io]
    steps:
      - ready: status.isTrue('Ready')
  - kinds: [StorageVersionMigration.storagemigration.k8s.io]
    finishes: true
    steps:
      - failed: status.isTrue('Failed')
      - ready: status.isTrue('Succeeded')
# A few of these have a status, but nothing in it is worth waiting for: a ResourceClaim, for one, is allocated only
# when a pod uses it.
withoutStatus:
  - ConfigMap
  - Secret
  - ServiceAccount
  - Endpoints
  - Event
  - LimitRange
  - PodTemplate
  - ResourceQuota
  - ControllerRevision.apps
  - CronJob.batch
  - Role.rbac.authorization.k8s.io
  - RoleBinding.rbac.authorization.k8s.io
  - ClusterRole.rbac.authorization.k8s.io
  - ClusterRoleBinding.rbac.authorization.k8s.io
  - MutatingAdmissionPolicy.admissionregistration.k8s.io
  - MutatingAdmissionPolicyBinding.admissionregistration.k8s.io
  - ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io
  - ClusterTrustBundle.certificates.k8s.io
  - Lease.coordination.k8s.io
  - LeaseCandidate.coordination.k8s.io
  - EndpointSlice.discovery.k8s.io
  - Event.events.k8s.io
  - FlowSchema.flowcontrol.apiserver.k8s.io
  - PriorityLevelConfiguration.flowcontrol.apiserver.k8s.io
  - IngressClass.networking.k8s.io
  - IPAddress.networking.k8s.io
  - NetworkPolicy.networking.k8s.io
  - RuntimeClass.node.k8s.io
  - PodSecurityPolicy.policy
  - DeviceClass.resource.k8s.io
  - DeviceTaintRule.resource.k8s.io
  - ResourceClaim.resource.k8s.io
  - ResourceClaimTemplate.resource.k8s.io
  - ResourceSlice.resource.k8s.io
  - PriorityClass.scheduling.k8s.io
  - Workload.scheduling.k8s.io
  - CSIDriver.storage.k8s.io
  - CSINode.storage.k8s.io
  - CSIStorageCapacity.storage.k8s.io
  - StorageClass.storage.k8s.io
  - VolumeAttributesClass.storage.k8s.io

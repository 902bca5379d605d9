- kinds: [Node]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: MemoryPressure, status: "False" }
          - { type: DiskPressure, status: "False" }
          - { type: PIDPressure, status: "False" }
          - { type: Ready, status: "True", reason: KubeletReady }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: Kubelet stopped
      status:
        conditions:
          - { type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status. }
    - name: starting
      is: pending
      status: { conditions: [{ type: Ready, status: "False", reason: KubeletNotReady }] }
    - name: disk full
      is: degraded
      status: { conditions: [{ type: DiskPressure, status: "True" }, { type: Ready, status: "True" }] }
    - name: no route yet
      is: pending
      status: { conditions: [{ type: NetworkUnavailable, status: "True" }, { type: Ready, status: "True" }] }
    - name: cordoned
      is: ready
      spec: { unschedulable: true }
      status: { conditions: [{ type: Ready, status: "True" }] }
- kinds: [ReplicationController]
  cases:
    - name: healthy
      is: ready
      spec: { replicas: 2 }
      status: { observedGeneration: 2, replicas: 2, readyReplicas: 2, availableReplicas: 2 }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { replicas: 2 }
      status: { observedGeneration: 1, replicas: 2, readyReplicas: 2 }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        replicas: 0
        conditions: [{ type: ReplicaFailure, status: "True", reason: FailedCreate, message: exceeded quota }]
    - name: none ready
      is: pending
      says: "0 of 2"
      spec: { replicas: 2 }
      status: { observedGeneration: 2, replicas: 2 }
    - name: not ready for long enough
      is: pending
      spec: { replicas: 2, minReadySeconds: 30 }
      status: { observedGeneration: 2, replicas: 2, readyReplicas: 2 }
    - name: scaling down
      is: pending
      spec: { replicas: 2 }
      status: { observedGeneration: 2, replicas: 3, readyReplicas: 3 }
    - { name: scaled to zero, is: ready, spec: { replicas: 0 }, status: { observedGeneration: 2, replicas: 0 } }
- kinds: [HorizontalPodAutoscaler.autoscaling]
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: AbleToScale, status: "True", reason: ReadyForNewScale }
          - { type: ScalingActive, status: "True", reason: ValidMetricFound }
          - { type: ScalingLimited, status: "True", reason: TooFewReplicas }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions: [{ type: AbleToScale, status: "True" }, { type: ScalingActive, status: "True" }]
    - name: broken
      is: degraded
      says: web not found
      status:
        conditions: [{ type: AbleToScale, status: "False", reason: FailedGetScale, message: deployment web not found }]
    - name: scaled to zero
      is: ready
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - { type: ScalingActive, status: "False", reason: ScalingDisabled }
    - name: scaled up to its minimum, with no metric read yet
      is: pending
      status: { conditions: [{ type: AbleToScale, status: "True", reason: SucceededRescale }] }
    - name: no metric read yet, read as v1
      is: pending
      metadata:
        { annotations: { autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"True"}]' } }
    - name: its pods are too new to count
      is: ready
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetResourceMetric
            message: did not receive metrics for targeted pods (pods might be unready)
    - name: a metric that has no values
      is: degraded
      says: no metrics returned
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetExternalMetric
            message: no metrics returned from external metrics API
    - name: no values, read as v1
      is: pending
      metadata:
        annotations:
          autoscaling.alpha.kubernetes.io/conditions: >-
            [{"type":"AbleToScale","status":"True"},
            {"type":"ScalingActive","status":"False","message":"no metrics returned from resource metrics API"}]
    - name: no metrics server
      is: excused
      says: does not serve its metrics API
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetResourceMetric
            message: "the server could not find the requested resource (get pods.metrics.k8s.io)"
    - name: no custom metrics adapter
      is: excused
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetPodsMetric
            message: "no custom metrics API (custom.metrics.k8s.io) registered"
    - name: a metrics server that is down
      is: degraded
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetResourceMetric
            message: "the server is currently unable to handle the request (get pods.metrics.k8s.io)"
    - name: an adapter that lacks the metric
      is: degraded
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetPodsMetric
            message: "the server could not find the metric queue for pods"
    - name: pods that have not been scraped yet
      is: pending
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - type: ScalingActive
            status: "False"
            reason: FailedGetResourceMetric
            message: "no metrics returned from resource metrics API"
    - name: no metrics server, read as v1
      is: excused
      metadata:
        annotations:
          autoscaling.alpha.kubernetes.io/conditions: >-
            [{"type":"AbleToScale","status":"True"},
            {"type":"ScalingActive","status":"False","message":"the server could not find the requested resource"}]
    - name: its minimum has been raised
      is: pending
      says: 2 of at least 3 replicas
      spec: { minReplicas: 3 }
      status:
        currentReplicas: 2
        desiredReplicas: 2
        conditions: [{ type: AbleToScale, status: "True" }, { type: ScalingActive, status: "True" }]
    - name: no CPU request
      is: degraded
      status:
        conditions:
          - { type: AbleToScale, status: "True" }
          - { type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: missing request for cpu }
    - name: read as v1
      is: ready
      metadata:
        annotations:
          autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"True"},{"type":"ScalingActive","status":"True"}]'
      status: { currentReplicas: 2 }
    - name: read as v1 and broken
      is: degraded
      metadata:
        annotations:
          autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"True"},{"type":"ScalingActive","status":"False"}]'
      status: { currentReplicas: 2 }
- kinds: [PodDisruptionBudget.policy]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        currentHealthy: 3
        desiredHealthy: 2
        expectedPods: 3
        disruptionsAllowed: 1
        conditions: [{ type: DisruptionAllowed, status: "True", reason: SufficientPods }]
    - name: no status yet
      is: pending
      status: { currentHealthy: 0, desiredHealthy: 0, expectedPods: 0, disruptionsAllowed: 0 }
    - name: stale
      is: pending
      status: { observedGeneration: 1, currentHealthy: 3, desiredHealthy: 2, expectedPods: 3, disruptionsAllowed: 1 }
    - name: broken
      is: degraded
      says: no controllers
      status:
        currentHealthy: 0
        desiredHealthy: 0
        expectedPods: 0
        disruptionsAllowed: 0
        conditions: [{ type: DisruptionAllowed, status: "False", reason: SyncFailed, message: found no controllers }]
    - name: allows no disruption
      is: ready
      status:
        observedGeneration: 2
        currentHealthy: 1
        desiredHealthy: 1
        expectedPods: 1
        disruptionsAllowed: 0
        conditions: [{ type: DisruptionAllowed, status: "False", reason: InsufficientPods }]
    - name: selects no pods
      is: ready
      status:
        observedGeneration: 2
        currentHealthy: 0
        desiredHealthy: 1
        expectedPods: 0
        disruptionsAllowed: 0
        conditions: [{ type: DisruptionAllowed, status: "False", reason: InsufficientPods }]
    - name: below its budget
      is: pending
      status: { observedGeneration: 2, currentHealthy: 1, desiredHealthy: 2, expectedPods: 3, disruptionsAllowed: 0 }
- kinds: [PersistentVolume]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Bound } }
    - { name: no status yet, is: pending, status: { phase: Pending } }
    - { name: broken, is: degraded, says: cannot delete, status: { phase: Failed, message: cannot delete the disk } }
    - { name: unclaimed, is: ready, status: { phase: Available } }
    - { name: released, is: pending, status: { phase: Released } }
- kinds: [VolumeAttachment.storage.k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { attached: true } }
    - { name: no status yet, is: pending, status: { attached: false } }
    - name: broken
      is: degraded
      says: disk in use
      status: { attached: false, attachError: { message: disk in use } }
    - { name: cannot detach, is: degraded, status: { attached: true, detachError: { message: timed out } } }
- kinds: [CertificateSigningRequest.certificates.k8s.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { certificate: "Y2VydA==", conditions: [{ type: Approved, status: "True" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      status: { conditions: [{ type: Denied, status: "True", reason: Policy, message: name not allowed }] }
    - { name: approved, is: pending, says: approved, status: { conditions: [{ type: Approved, status: "True" }] } }
- kinds: [PodCertificateRequest.certificates.k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Issued, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      status: { conditions: [{ type: Failed, status: "True", reason: SignerError, message: cannot sign }] }
- kinds: [ValidatingAdmissionPolicy.admissionregistration.k8s.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, typeChecking: {} } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, typeChecking: {} } }
    - { name: broken, is: pending, status: { observedGeneration: 0 } }
    - name: with warnings
      is: ready
      status: { observedGeneration: 2, typeChecking: { expressionWarnings: [{ warning: undefined field }] } }
- kinds: [ServiceCIDR.networking.k8s.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - { name: broken, is: pending, status: { conditions: [{ type: Ready, status: "False", reason: Terminating }] } }
- kinds: [StorageVersionMigration.storagemigration.k8s.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: Running, status: "False" }, { type: Succeeded, status: "True" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      status: { conditions: [{ type: Failed, status: "True", message: resource not found }] }

kind: ReadinessRules
project: Kueue
readAt: ff69552, near v0.20
sources:
  - kubernetes-sigs/kueue ff69552e79 (v0.20), the CRDs, apis/kueue/v1beta2 and
    pkg/controller/core/localqueue_controller.go
rules:
  - kinds:
      - ClusterQueue.kueue.x-k8s.io
      - LocalQueue.kueue.x-k8s.io
      - AdmissionCheck.kueue.x-k8s.io
      - MultiKueueCluster.kueue.x-k8s.io
    owns: []
    steps:
      - ready: spec.stopPolicy.startsWith('Hold') && status.reason('Active') == 'Stopped'
        message: it is stopped, as its spec asks
      # What it waits for has a status of its own, and may be starting.
      - pending: status.reason('Active') in ['Stopped', 'ClusterQueueIsInactive', 'AdmissionCheckInactive']
      - degraded: status.isFalse('Active')
      - ready: status.isTrue('Active')
  - kinds: [Workload.kueue.x-k8s.io]
    finishes: true
    steps:
      - failed: status.isTrue('Finished') && status.reason('Finished') == 'Failed'
      - ready: status.isTrue('Finished')
      - degraded: status.reason('QuotaReserved') in ['Inadmissible', 'Misconfigured']
      - pending: status.isFalse('QuotaReserved')
      # From here on its Job says how it is doing.
      - ready: status.isTrue('Admitted')
withoutStatus:
  - Cohort.kueue.x-k8s.io
  - MultiKueueConfig.kueue.x-k8s.io
  - ProvisioningRequestConfig.kueue.x-k8s.io
  - ResourceFlavor.kueue.x-k8s.io
  - Topology.kueue.x-k8s.io
  - WorkloadPriorityClass.kueue.x-k8s.io

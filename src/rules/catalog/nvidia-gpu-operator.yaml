kind: ReadinessRules
project: NVIDIA GPU Operator
readAt: a22dbf6, near v26.7
sources:
  - NVIDIA/gpu-operator a22dbf671 (v26.7), the CRDs, internal/conditions/ and the statuses set in controllers/
rules:
  - kinds: [ClusterPolicy.nvidia.com, NVIDIADriver.nvidia.com, GPUCluster.nvidia.com]
    steps:
      - degraded: status.state == 'ignored'
        message: it is ignored, since the cluster has another
      # Waiting for pods is reported as an error too, and building a driver takes minutes.
      - pending: status.isTrue('Error') && status.reason('Error') in ['OperandNotReady', 'DriverNotReady']
      - degraded: status.isTrue('Error')
      # A cluster with no GPU nodes is ready too.
      - ready: status.state == 'ready'

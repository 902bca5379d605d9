- kinds: [ClusterPolicy.nvidia.com, NVIDIADriver.nvidia.com, GPUCluster.nvidia.com]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        state: ready
        conditions: [{ type: Ready, status: "True", reason: NoGPUNodes }, { type: Error, status: "False" }]
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no such ConfigMap
      status:
        state: notReady
        conditions: [{ type: Error, status: "True", reason: ReconcileFailed, message: no such ConfigMap }]
    - name: starting
      is: pending
      status: { state: notReady, conditions: [{ type: Error, status: "True", reason: OperandNotReady }] }
    - { name: a second one, is: degraded, status: { state: ignored } }

- kinds: [VMCluster.operator.victoriametrics.com, VMSingle.operator.victoriametrics.com]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, updateStatus: operational } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, updateStatus: operational } }
    - name: broken
      is: degraded
      says: volume cannot shrink
      status: { observedGeneration: 2, updateStatus: failed, reason: volume cannot shrink }
    - { name: expanding, is: pending, status: { observedGeneration: 2, updateStatus: expanding } }
    - { name: paused, is: ready, spec: { paused: true }, status: { observedGeneration: 2, updateStatus: paused } }
    - { name: older cluster, is: ready, status: { clusterStatus: operational } }
    - { name: older single node, is: ready, status: { singleStatus: operational } }
    - { name: older failure, is: degraded, status: { clusterStatus: failed, reason: timed out } }
    - name: leftover older field
      is: pending
      status: { observedGeneration: 2, updateStatus: expanding, clusterStatus: operational }
- kinds: [VMRule.operator.victoriametrics.com]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        updateStatus: operational
        conditions:
          - type: main.monitoring.vmalert.victoriametrics.com/Applied
            status: "True"
            reason: ConfigParsedAndApplied
            observedGeneration: 2
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        updateStatus: operational
        conditions:
          - type: main.monitoring.vmalert.victoriametrics.com/Applied
            status: "True"
            reason: ConfigParsedAndApplied
            observedGeneration: 1
    - name: broken
      is: degraded
      says: bad expression
      status:
        observedGeneration: 2
        updateStatus: failed
        reason: bad expression
        conditions:
          - type: main.monitoring.vmalert.victoriametrics.com/Applied
            status: "False"
            reason: ConfigParsedAndApplied
            message: bad expression
            observedGeneration: 2
    - name: rejected by one of two
      is: degraded
      status:
        observedGeneration: 2
        updateStatus: operational
        conditions:
          - type: main.monitoring.vmalert.victoriametrics.com/Applied
            status: "True"
            reason: ConfigParsedAndApplied
            observedGeneration: 2
          - type: edge.monitoring.vmalert.victoriametrics.com/Applied
            status: "False"
            reason: ConfigParsedAndApplied
            message: bad expression
            observedGeneration: 2
    - { name: not selected, is: pending, status: { observedGeneration: 2, updateStatus: ignored } }
    - { name: older release, is: ready, status: { status: operational } }
    - name: older failure
      is: degraded
      says: bad expression
      status: { status: failed, lastSyncError: bad expression }

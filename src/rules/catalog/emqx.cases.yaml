- kinds: [EMQX.apps.emqx.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Ready, status: "True" }
          - { type: Available, status: "True" }
          - { type: CoreNodesReady, status: "True" }
          - { type: CoreNodesProgressing, status: "True", reason: CoreNodesProgressing }
    - { name: no status yet, is: pending }
    - { name: broken, is: pending, status: { conditions: [{ type: CoreNodesProgressing, status: "True" }] } }
    - name: old nodes are still there
      is: pending
      status: { conditions: [{ type: Available, status: "True" }, { type: CoreNodesReady, status: "True" }] }

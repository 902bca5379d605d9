- kinds: [Route.route.openshift.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { ingress: [{ routerName: default, conditions: [{ type: Admitted, status: "True" }] }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: internal
      status:
        ingress:
          - { routerName: default, conditions: [{ type: Admitted, status: "True" }] }
          - routerName: internal
            conditions:
              - { type: Admitted, status: "False", reason: HostAlreadyClaimed, message: an older route has this host }
    - name: undecided
      is: pending
      status: { ingress: [{ routerName: default, conditions: [{ type: Admitted, status: Unknown }] }] }

- kinds: [DeploymentConfig.apps.openshift.io]
  cases:
    - name: healthy
      is: ready
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 3
        updatedReplicas: 3
        availableReplicas: 3
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "True", reason: NewReplicationControllerAvailable }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 1
        latestVersion: 2
        replicas: 3
        updatedReplicas: 3
        availableReplicas: 3
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "True", reason: NewReplicationControllerAvailable }
    - name: broken
      is: failed
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 3
        updatedReplicas: 0
        availableReplicas: 3
        conditions:
          - { type: Available, status: "True" }
          - type: Progressing
            status: "False"
            reason: ProgressDeadlineExceeded
            message: web-2 has failed progressing
    - name: paused
      is: ready
      spec: { replicas: 3, paused: true }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 3
        updatedReplicas: 3
        availableReplicas: 3
        conditions: [{ type: Progressing, status: "True", reason: NewReplicationControllerAvailable }]
    - name: scaled to zero
      is: ready
      spec: { replicas: 0 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 0
        updatedReplicas: 0
        availableReplicas: 0
        conditions:
          - { type: Available, status: "False" }
          - { type: Progressing, status: "True", reason: NewReplicationControllerAvailable }
    - name: test
      is: ready
      spec: { replicas: 3, test: true }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 0
        updatedReplicas: 0
        availableReplicas: 0
        conditions:
          - { type: Available, status: "False" }
          - { type: Progressing, status: "True", reason: NewReplicationControllerAvailable }
    - name: not triggered
      is: pending
      spec: { replicas: 3 }
      status: { observedGeneration: 2, latestVersion: 0, conditions: [{ type: Available, status: "False" }] }
    - name: running hooks
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 3
        updatedReplicas: 3
        availableReplicas: 3
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "True", reason: ReplicationControllerUpdated }
    - name: scaling
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 2
        updatedReplicas: 2
        availableReplicas: 2
        conditions: [{ type: Progressing, status: "True", reason: NewReplicationControllerAvailable }]
    - name: pod is down
      is: pending
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 3
        updatedReplicas: 3
        availableReplicas: 2
        conditions: [{ type: Progressing, status: "True", reason: NewReplicationControllerAvailable }]
    - name: over quota
      is: degraded
      spec: { replicas: 3 }
      status:
        observedGeneration: 2
        latestVersion: 2
        replicas: 3
        updatedReplicas: 0
        availableReplicas: 3
        conditions:
          - { type: Progressing, status: "False", reason: ReplicationControllerCreateError, message: exceeded quota }
- kinds: [DeploymentConfig.apps.openshift.io]
  cases:
    - name: paused with a new image
      is: pending
      says: have not been rolled out
      spec: { paused: true, replicas: 1, template: { spec: { containers: [{ image: "web:2" }] } } }
      status: { observedGeneration: 2, latestVersion: 4, replicas: 1, updatedReplicas: 1, availableReplicas: 1 }
      beside:
        - apiVersion: v1
          kind: ReplicationController
          metadata: { name: x-4, namespace: shop, generation: 5 }
          spec: { template: { spec: { containers: [{ image: "web:1" }] } } }

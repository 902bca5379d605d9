- kinds: [Canary.flagger.app]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { phase: Succeeded, conditions: [{ type: Promoted, status: "True", reason: Succeeded }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: analysis failed
      status:
        phase: Failed
        conditions: [{ type: Promoted, status: "False", reason: Failed, message: analysis failed }]
    - name: first deploy
      is: ready
      status: { phase: Initialized, conditions: [{ type: Promoted, status: "True", reason: Initialized }] }
    - name: analysing
      is: pending
      status: { phase: Progressing, conditions: [{ type: Promoted, status: Unknown, reason: Progressing }] }
    - { name: suspended, is: ready, says: suspended, spec: { suspend: true }, status: { phase: Succeeded } }
- kinds: [Canary.flagger.app]
  cases:
    - name: has promoted its target
      is: ready
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Succeeded }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1 } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web } }]
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web-primary, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1, flagger-id: f } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web-primary } }]
    - name: succeeded with the previous image
      is: pending
      says: has changed since
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Succeeded }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1 } }
              spec:
                containers:
                  - image: web:3
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web } }]
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web-primary, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1, flagger-id: f } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web-primary } }]
    - name: succeeded with the previous variable
      is: pending
      says: has changed since
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Succeeded }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1 } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: b }]
                    envFrom: [{ configMapRef: { name: web } }]
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web-primary, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1, flagger-id: f } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web-primary } }]
    - name: succeeded with the previous annotation
      is: pending
      says: has changed since
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Succeeded }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c2 } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web } }]
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web-primary, namespace: shop, generation: 5 }
          spec:
            template:
              metadata: { annotations: { checksum: c1, flagger-id: f } }
              spec:
                containers:
                  - image: web:2
                    env: [{ name: MODE, value: a }]
                    envFrom: [{ configMapRef: { name: web-primary } }]
    - name: succeeded with the previous probe
      is: pending
      says: has changed since
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Succeeded }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web, namespace: shop }
          spec: { template: { spec: { containers: [{ image: web:2, readinessProbe: { tcpSocket: { port: 80 } } }] } } }
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web-primary, namespace: shop }
          spec: { template: { spec: { containers: [{ image: web:2 }] } } }
    - name: failed before its target was fixed
      is: pending
      says: has been edited since
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Failed, lastTransitionTime: "2026-03-01T10:00:00Z" }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web, namespace: shop, managedFields: [{ manager: helm, time: "2026-03-01T10:05:00Z" }] }
    - name: failed, and Flagger has scaled its target down
      is: degraded
      spec: { targetRef: { kind: Deployment, name: web } }
      status: { phase: Failed, lastTransitionTime: "2026-03-01T10:00:00Z" }
      beside:
        - apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: shop
            managedFields:
              - { manager: helm, time: "2026-03-01T09:50:00Z" }
              - { manager: flagger, time: "2026-03-01T10:00:01Z" }
              - { manager: kube-controller-manager, subresource: status, time: "2026-03-01T10:00:02Z" }

- kinds: [PipelineRun.tekton.dev, TaskRun.tekton.dev, CustomRun.tekton.dev, Run.tekton.dev]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Succeeded, status: "True", reason: Succeeded }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: failed
      says: exited with 1
      status: { conditions: [{ type: Succeeded, status: "False", reason: Failed, message: step test exited with 1 }] }
    - { name: running, is: pending, status: { conditions: [{ type: Succeeded, status: Unknown, reason: Running }] } }
- kinds: [EventListener.triggers.tekton.dev]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: Available, status: "True" }
          - { type: Deployment, status: "True" }
          - { type: Progressing, status: "True", reason: NewReplicaSetAvailable }
          - { type: Ready, status: "True" }
          - { type: Service, status: "True" }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      status:
        conditions:
          - { type: Progressing, status: "False", reason: ProgressDeadlineExceeded }
          - { type: Ready, status: "False" }
    - name: just created
      is: pending
      status:
        conditions:
          - { type: Deployment, status: "True" }
          - { type: Ready, status: "True" }
          - { type: Service, status: "True" }
    - name: rolling
      is: pending
      status:
        conditions:
          - { type: Available, status: "True" }
          - { type: Progressing, status: "True", reason: ReplicaSetUpdated }
          - { type: Ready, status: "True" }
    - name: Knative
      is: ready
      spec: { resources: { customResource: { kind: Service } } }
      status:
        conditions:
          - { type: Deployment, status: "False" }
          - { type: Service, status: "False" }
          - { type: Ready, status: "True" }
          - { type: RoutesReady, status: "True" }
    - name: Knative and not ready
      is: pending
      spec: { resources: { customResource: { kind: Service } } }
      status:
        conditions:
          - { type: Deployment, status: "False" }
          - { type: Service, status: "False" }
          - { type: Ready, status: "True" }
          - { type: RoutesReady, status: "False", message: no revision }

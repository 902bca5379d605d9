kind: ReadinessRules
project: Tekton
readAt: 3ee1745
recordedAt: { PipelineRun.tekton.dev: 1.15.0 }
sources:
  - tektoncd/pipeline 3ee1745ae, pkg/apis/pipeline/{v1/pipelinerun,v1/taskrun,v1beta1/customrun}_types.go
  - tektoncd/pipeline v0.44.0, pkg/apis/resource/
  - tektoncd/triggers 088902973, pkg/apis/triggers/v1beta1/event_listener_types.go
  - tektoncd/triggers 088902973, pkg/reconciler/eventlistener/eventlistener.go
rules:
  - kinds: [PipelineRun.tekton.dev, TaskRun.tekton.dev, CustomRun.tekton.dev, Run.tekton.dev]
    finishes: true
    steps:
      # Succeeded is Unknown until the run is over, retries included.
      - failed: status.isFalse('Succeeded')
      - ready: status.isTrue('Succeeded')
  - kinds: [EventListener.triggers.tekton.dev]
    steps:
      - degraded: status.isTrue('ReplicaFailure') || status.reason('Progressing') == 'ProgressDeadlineExceeded'
      # Behind a custom resource, Service and Deployment are always False, and the rest is copied once it is ready.
      - each: status.conditions
        pending: >-
          has(spec.resources.customResource) && item.status != 'True' && !(item.type in ['Service', 'Deployment'])
        message: ${item.?message.orValue('its custom resource is not ready')}
      - ready: has(spec.resources.customResource) && status.isTrue('Ready')
      - pending: status.reason('Progressing') in ['NewReplicaSetCreated', 'FoundNewReplicaSet', 'ReplicaSetUpdated']
      # Ready is also True before the Deployment has reported anything.
      - ready: status.isTrue('Ready') && status.isTrue('Available')
withoutStatus:
  - Pipeline.tekton.dev
  - Task.tekton.dev
  - ClusterTask.tekton.dev
  - PipelineResource.tekton.dev
  - StepAction.tekton.dev
  - VerificationPolicy.tekton.dev
  - Trigger.triggers.tekton.dev
  - TriggerBinding.triggers.tekton.dev
  - ClusterTriggerBinding.triggers.tekton.dev
  - TriggerTemplate.triggers.tekton.dev
  - Interceptor.triggers.tekton.dev
  - ClusterInterceptor.triggers.tekton.dev

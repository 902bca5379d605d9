kind: ReadinessRules
project: Argo Workflows
readAt: f016ad8
sources:
  - argoproj/argo-workflows f016ad89eb, pkg/apis/workflow/v1alpha1/{workflow_phase,{cron_,}workflow_types}.go
  - argoproj/argo-workflows f016ad89eb, workflow/cron/{controller,operator}.go
rules:
  - kinds: [Workflow.argoproj.io]
    detail: status.message
    finishes: true
    steps:
      - failed: status.phase in ['Failed', 'Error']
      - ready: status.phase == 'Succeeded'
      - pending: spec.suspend
        message: it is suspended
  - kinds: [CronWorkflow.argoproj.io]
    steps:
      # The spec is checked again at the next scheduled time.
      - degraded: status.isTrue('SpecError')
      # Only a later submission clears this error, and a suspended schedule makes none.
      - degraded: status.isTrue('SubmissionError') && !spec.?suspend.orValue(false)
      # Like a CronJob, it has nothing to wait for, whether it has yet to run, is suspended or has stopped as planned.
      - ready: "true"
        message: it reports no trouble
withoutStatus:
  - WorkflowTemplate.argoproj.io
  - ClusterWorkflowTemplate.argoproj.io
  - WorkflowEventBinding.argoproj.io

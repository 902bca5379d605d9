# Needs Tekton Pipelines. A run cannot be edited once it has started, so most steps replace it.
target: PipelineRun/deploy
watch: [pipelineruns.tekton.dev]
steps:
  - name: create
    change: |
      # Starts a run of two tasks, the second of which runs the given command and may be retried once.
      cat > run <<'SCRIPT'
      kubectl delete pipelinerun deploy --ignore-not-found --cascade=foreground
      kubectl create -f - <<END
      apiVersion: tekton.dev/v1
      kind: PipelineRun
      metadata: { name: deploy }
      spec:
        pipelineSpec:
          tasks:
            - name: build
              taskSpec: { steps: [{ image: busybox, command: ["true"] }] }
            - name: release
              runAfter: [build]
              retries: 1
              taskSpec: { steps: [{ image: busybox, command: [sh, -c, "$1"] }] }
      END
      SCRIPT
      bash run 'echo one'
    done: &released kubectl get pods -l tekton.dev/pipelineTask=release -o jsonpath={..phase} | grep Succeeded
  - name: a task that succeeds when it is retried
    change: bash run 'test $(context.task.retry-count) = 1'
    done: *released
  - name: a task that fails
    change: bash run 'exit 1'
  - name: recovery
    change: bash run 'echo two'
    done: *released
  - name: a Pipeline that does not exist
    change: |
      kubectl replace --force --cascade=foreground -f - <<END
      apiVersion: tekton.dev/v1
      kind: PipelineRun
      metadata: { name: deploy }
      spec: { pipelineRef: { name: typo } }
      END
  - name: a run that is cancelled
    change: |
      bash run 'sleep 600'
      kubectl patch pipelinerun deploy --type=merge -p '{"spec":{"status":"Cancelled"}}'

# Needs KEDA, and a server at the URL that METRICS names. That answers {"length":0} under /queue/, answers 504 after two
# seconds under /slow/, and 404 elsewhere. Under /seen it answers 200 for a path that has been asked for, else 404.
target: ScaledObject/web
watch: [scaledobjects.keda.sh, horizontalpodautoscalers.autoscaling, deployments]
# KEDA can overwrite the result of its first poll, and then the status is wrong until the next one, 30 s later.
lagSeconds: 40
steps:
  - name: create
    change: |
      cat >poll <<'END'
      kubectl apply -f - <<MANIFEST
      apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
      metadata: { name: web }
      spec:
        scaleTargetRef: { name: web }
        triggers: [{ type: metrics-api, metadata: { url: "$METRICS$1", valueLocation: length, targetValue: "5" } }]
      MANIFEST
      END
      kubectl create deployment web --image=registry.k8s.io/pause:3.10 --replicas=0
      sh poll /queue/a
    done: curl --fail "$METRICS/seen/queue/a"
  - name: another URL
    change: sh poll /queue/b
    done: curl --fail "$METRICS/seen/queue/b"
  - name: a URL that answers 404
    change: sh poll /typo
  - name: recovery
    change: sh poll /queue/c
    done: curl --fail "$METRICS/seen/queue/c"
  - name: a URL that answers 504 slowly
    change: sh poll /slow/a

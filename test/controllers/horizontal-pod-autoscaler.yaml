# Needs kube-controller-manager. The cluster of the recording served no metrics API.
target: HorizontalPodAutoscaler/web
watch: [horizontalpodautoscalers.autoscaling, deployments, replicasets, pods]
steps:
  - name: create
    change: |
      kubectl create deployment web --image=registry.k8s.io/pause:3.10
      kubectl set resources deployment web --requests=cpu=10m
      kubectl autoscale deployment web --min=2 --max=9
    done: test "$(kubectl get deployment web -o jsonpath={.spec.replicas})" = 2
  - name: a higher minimum
    change: kubectl patch hpa web -p '{"spec":{"minReplicas":3}}'
    done: test "$(kubectl get deployment web -o jsonpath={.spec.replicas})" = 3
  - name: a target that does not exist
    change: kubectl patch hpa web -p '{"spec":{"scaleTargetRef":{"name":"typo"}}}'
  - name: recovery
    change: kubectl patch hpa web -p '{"spec":{"scaleTargetRef":{"name":"web"},"minReplicas":4}}'
    done: test "$(kubectl get deployment web -o jsonpath={.spec.replicas})" = 4

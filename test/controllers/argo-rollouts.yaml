# Needs Argo Rollouts, and a cluster that can pull images.
target: Rollout/web
watch: [rollouts.argoproj.io, replicasets, pods]
steps:
  - name: create
    change: |
      cat >deploy <<'END'
      kubectl apply -f - <<MANIFEST
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      metadata: { name: web }
      spec:
        replicas: 2
        selector: { matchLabels: { app: web } }
        strategy: { canary: { steps: [{ setWeight: 50 }, { pause: { duration: 5s } }] } }
        template:
          metadata: { labels: { app: web, version: "$1" } }
          spec: { containers: [{ name: app, image: "registry.k8s.io/pause:$1" }] }
      MANIFEST
      END
      cat >runs <<'END'
      test "$(kubectl get pods -l version=$1 -o jsonpath='{.items[*].status.containerStatuses[0].ready}')" = "true true"
      END
      sh deploy 3.8
    done: sh runs 3.8
  - name: another image
    change: sh deploy 3.9
    done: sh runs 3.9
  - name: an image that does not exist
    change: sh deploy typo
  - name: recovery
    change: sh deploy 3.10
    done: sh runs 3.10

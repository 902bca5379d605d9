# Needs Argo CD on this machine, since the repository is a local one, and a project `default` that allows it.
target: Application/shop
watch: [applications.argoproj.io]
steps:
  - name: create
    change: |
      git init --initial-branch=main
      for version in 1 2 3; do
        kubectl create configmap settings --from-literal=version=$version --dry-run=client -o yaml >settings.yaml
        git add . && git -c user.name=test -c user.email=test@example.com commit -m $version && git tag v$version
      done
      kubectl create -f - <<END
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: shop }
      spec:
        project: default
        source: { repoURL: "file://$PWD", path: ., targetRevision: v1 }
        destination:
          server: https://kubernetes.default.svc
          namespace: $(kubectl get serviceaccount default -o jsonpath={.metadata.namespace})
        syncPolicy: { automated: {} }
      END
    done: test "$(kubectl get configmap settings -o jsonpath={.data.version})" = 1
  - name: another tag
    change: kubectl patch application shop --type=merge -p '{"spec":{"source":{"targetRevision":"v2"}}}'
    done: test "$(kubectl get configmap settings -o jsonpath={.data.version})" = 2
  - name: a tag that does not exist
    change: kubectl patch application shop --type=merge -p '{"spec":{"source":{"targetRevision":"typo"}}}'
  - name: recovery
    change: kubectl patch application shop --type=merge -p '{"spec":{"source":{"targetRevision":"v3"}}}'
    done: test "$(kubectl get configmap settings -o jsonpath={.data.version})" = 3
  - name: a destination that does not exist
    change: kubectl patch application shop --type=merge -p '{"spec":{"destination":{"namespace":"typo"}}}'

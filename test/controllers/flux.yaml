# Needs Flux, and a cluster that can reach GitHub and pull images.
target: Kustomization/podinfo
watch:
  - kustomizations.kustomize.toolkit.fluxcd.io
  - gitrepositories.source.toolkit.fluxcd.io
steps:
  - name: create
    change: |
      cat >deploy <<'END'
      kubectl apply -f - <<MANIFEST
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: { name: podinfo }
      spec:
        interval: 10m
        timeout: 2m
        prune: true
        wait: true
        path: ./kustomize
        sourceRef: { kind: GitRepository, name: podinfo }
        targetNamespace: $(kubectl get serviceaccount default -o jsonpath={.metadata.namespace})
        images: [{ name: ghcr.io/stefanprodan/podinfo, newTag: "$1" }]
      MANIFEST
      END
      cat >runs <<'END'
      kubectl get pods -l app=podinfo \
        -o jsonpath='{range .items[*]}{.spec.containers[0].image} {.status.containerStatuses[0].ready}{"\n"}{end}' |
        grep ":$1 true"
      END
      kubectl create -f - <<END
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: GitRepository
      metadata: { name: podinfo }
      spec: { interval: 10m, url: "https://github.com/stefanprodan/podinfo", ref: { tag: 6.4.0 } }
      END
      sh deploy 6.4.0
    done: sh runs 6.4.0
  - name: another image
    change: sh deploy 6.4.1
    done: sh runs 6.4.1
  - name: a path that does not exist
    change: kubectl patch kustomization podinfo --type=merge -p '{"spec":{"path":"./typo"}}'
  - name: recovery
    change: sh deploy 6.5.0
    done: sh runs 6.5.0
  - name: an image that does not exist
    change: sh deploy typo

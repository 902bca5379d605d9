# Needs Knative Serving, with a networking layer. The recording has its controller and its webhook, with stand-ins for
# the autoscaler and the networking layer.
target: Service/web
watch: [services.serving.knative.dev]
steps:
  - name: create
    change: |
      # Succeeds once the networking layer has taken up the present routes, and they lead to these revisions.
      cat > routes-to <<'END'
      ready='{.metadata.generation}={.status.observedGeneration} {.status.conditions[?(@.type=="Ready")].status}'
      kubectl get kingress web -o jsonpath="$ready {.spec.rules[0].http.paths[0].splits[*].serviceName}" |
        grep -xE "([0-9]+)=\1 True $*"
      END
      kubectl create -f - <<END
      apiVersion: serving.knative.dev/v1
      kind: Service
      metadata: { name: web }
      spec: { template: { spec: { containers: [{ image: "nginx:1.27", ports: [{ containerPort: 80 }] }] } } }
      END
    done: bash routes-to web-00001
  - name: a new image
    change: |
      kubectl patch ksvc web --type=json -p '[{"op":"add","path":"/spec/template/spec/containers/0/image","value":"nginx:1.28"}]'
    done: bash routes-to web-00002
  - name: a container that crashes
    change: |
      kubectl patch ksvc web --type=json -p '[{"op":"add","path":"/spec/template/spec/containers/0/command","value":["false"]}]'
  - name: recovery
    change: kubectl patch ksvc web --type=json -p '[{"op":"remove","path":"/spec/template/spec/containers/0/command"}]'
    done: bash routes-to web-00004
  - name: a split of the traffic
    change: |
      kubectl patch ksvc web --type=merge -p '{"spec":{"traffic":[
        {"revisionName":"web-00002","percent":90},{"latestRevision":true,"percent":10}]}}'
    done: bash routes-to web-00002 web-00004
  - name: a revision that does not exist
    change: kubectl patch ksvc web --type=merge -p '{"spec":{"traffic":[{"revisionName":"typo","percent":100}]}}'
  - name: all traffic to the latest again
    change: kubectl patch ksvc web --type=merge -p '{"spec":{"traffic":[{"latestRevision":true,"percent":100}]}}'
    done: bash routes-to web-00004
  - name: an image that does not exist
    change: |
      kubectl patch ksvc web --type=json -p '[{"op":"add","path":"/spec/template/spec/containers/0/image","value":"web.invalid/missing:1"}]'

# Needs Prometheus Operator.
target: Prometheus/main
watch: [prometheuses.monitoring.coreos.com, statefulsets, pods]
steps:
  - name: create
    change: |
      kubectl create -f - <<END
      apiVersion: monitoring.coreos.com/v1
      kind: Prometheus
      metadata: { name: main }
      spec: { retention: 1d, serviceMonitorSelector: {} }
      END
    done: kubectl get pod prometheus-main-0 -o jsonpath='{.status.containerStatuses[0].ready}' | grep true
  - name: a longer retention
    change: kubectl patch prometheus main --type=merge -p '{"spec":{"retention":"2d"}}'
    done: &runs-2d |
      kubectl get pod prometheus-main-0 -o jsonpath='{.spec.containers[0].args} {.status.containerStatuses[0].ready}' |
        grep 'retention.time=2d.* true$'
  - name: an image that does not exist
    change: kubectl patch prometheus main --type=merge -p '{"spec":{"image":"prometheus.invalid/missing:1"}}'
  - name: recovery
    change: kubectl patch prometheus main --type=merge -p '{"spec":{"image":null}}'
    done: *runs-2d
  - name: a Secret that does not exist
    change: kubectl patch prometheus main --type=merge -p '{"spec":{"additionalScrapeConfigs":{"name":"typo","key":"a"}}}'

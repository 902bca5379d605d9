- kinds: [Grafana.grafana.integreatly.org]
  cases:
    - name: healthy
      is: ready
      status:
        stage: complete
        stageStatus: success
        conditions: [{ type: GrafanaReady, status: "True", reason: GrafanaReady, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        stage: complete
        stageStatus: success
        conditions: [{ type: GrafanaReady, status: "True", reason: GrafanaReady, observedGeneration: 1 }]
    - name: broken
      is: degraded
      says: invalid selector
      status: { stage: deployment, stageStatus: failed, lastMessage: invalid selector }
    - name: pod starting
      is: pending
      status: { stage: complete, stageStatus: failed, lastMessage: connection refused }
    - name: external and unreachable
      is: degraded
      spec: { external: { url: "https://grafana.example.com" } }
      status: { stage: complete, stageStatus: failed }
    - { name: suspended, is: pending, spec: { suspend: true }, status: { stage: complete, stageStatus: success } }
    - name: resumed just now
      is: pending
      status:
        stage: complete
        stageStatus: success
        conditions: [{ type: Suspended, status: "True", reason: ReconcileSuspended }]
    - { name: before conditions, is: ready, status: { stage: complete, stageStatus: success } }
- kinds: [GrafanaDashboard.grafana.integreatly.org]
  cases:
    - name: healthy
      is: ready
      status:
        hash: ab12
        conditions: [{ type: DashboardSynchronized, status: "True", reason: ApplySuccessful, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        hash: ab12
        conditions: [{ type: DashboardSynchronized, status: "True", reason: ApplySuccessful, observedGeneration: 1 }]
    - name: broken
      is: degraded
      says: title is empty
      status:
        hash: ab12
        conditions:
          - type: DashboardSynchronized
            status: "False"
            reason: ApplyFailed
            message: title is empty
            observedGeneration: 2
    - name: invalid
      is: degraded
      status:
        conditions:
          - type: InvalidSpec
            status: "True"
            reason: InvalidModelResolution
            message: bad JSON
            observedGeneration: 2
    - name: no Grafana yet
      is: pending
      status:
        NoMatchingInstances: true
        conditions: [{ type: NoMatchingInstance, status: "True", reason: EmptyAPIReply, observedGeneration: 2 }]
    - name: suspended
      is: ready
      spec: { suspend: true }
      status: { conditions: [{ type: Suspended, status: "True", reason: ApplySuspended, observedGeneration: 2 }] }
    - { name: before conditions, is: ready, status: { hash: ab12, uid: home } }
    - { name: no Grafana before conditions, is: pending, status: { hash: ab12, NoMatchingInstances: true } }
- kinds: [GrafanaDatasource.grafana.integreatly.org]
  cases:
    - name: healthy
      is: ready
      status:
        hash: ab12
        conditions: [{ type: DatasourceSynchronized, status: "True", reason: ApplySuccessful, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        hash: ab12
        conditions: [{ type: DatasourceSynchronized, status: "True", reason: ApplySuccessful, observedGeneration: 1 }]
    - { name: broken, is: degraded, says: status 400, status: { hash: ab12, lastMessage: status 400 } }
- kinds: [GrafanaManifest.grafana.integreatly.org]
  cases:
    - name: its Secret is missing
      is: degraded
      says: no such secret
      status: { conditions: [{ type: InvalidSpec, status: "True", message: no such secret, observedGeneration: 2 }] }
    - name: its Secret came later
      is: ready
      status:
        conditions:
          - { type: InvalidSpec, status: "True", message: no such secret, observedGeneration: 2 }
          - { type: ManifestSynchronized, status: "True", reason: ApplySuccessful, observedGeneration: 2 }
- kinds: [Grafana.integreatly.org, GrafanaDataSource.integreatly.org, GrafanaNotificationChannel.integreatly.org]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: reconciling, message: success } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, says: forbidden, status: { phase: failing, message: forbidden } }
    - { name: pod starting, is: pending, status: { phase: failing, message: deployment not ready } }
- kinds: [GrafanaDashboard.integreatly.org]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { contentUrl: "https://example.com/home.json" } }
    - { name: no status yet, is: ready }
    - { name: broken, is: degraded, says: not found, status: { error: { code: 404, error: not found } } }

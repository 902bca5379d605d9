- kinds: [Elasticsearch.elasticsearch.k8s.elastic.co]
  cases:
    - name: healthy
      is: ready
      spec: { nodeSets: [{ name: data, count: 3 }] }
      status:
        observedGeneration: 2
        phase: Ready
        health: green
        availableNodes: 3
        conditions:
          - { type: ReconciliationComplete, status: "True" }
          - { type: RunningDesiredVersion, status: "True" }
          - { type: ElasticsearchIsReachable, status: "True" }
          - { type: ResourcesAwareManagement, status: "False" }
    - { name: no status yet, is: pending, spec: { nodeSets: [{ name: data, count: 3 }] } }
    - name: stale
      is: pending
      spec: { nodeSets: [{ name: data, count: 3 }] }
      status:
        observedGeneration: 1
        phase: Ready
        health: green
        availableNodes: 3
        conditions:
          - { type: ReconciliationComplete, status: "True" }
          - { type: RunningDesiredVersion, status: "True" }
          - { type: ElasticsearchIsReachable, status: "True" }
          - { type: ResourcesAwareManagement, status: "False" }
    - { name: broken, is: degraded, status: { observedGeneration: 2, phase: Ready, health: red } }
    - { name: invalid, is: degraded, status: { observedGeneration: 2, phase: Invalid, health: unknown } }
    - name: paused
      is: ready
      status:
        observedGeneration: 2
        phase: Ready
        health: green
        conditions: [{ type: OrchestrationPaused, status: "True" }]
    - name: rolling
      is: pending
      status:
        observedGeneration: 2
        phase: ApplyingChanges
        health: green
        conditions: [{ type: ReconciliationComplete, status: "False", message: Nodes upgrade in progress }]
    - name: unreachable
      is: pending
      status:
        observedGeneration: 2
        phase: Ready
        health: unknown
        conditions: [{ type: ElasticsearchIsReachable, status: "False" }]
    - name: yellow single node
      is: ready
      spec: { nodeSets: [{ name: data, count: 1 }] }
      status: { observedGeneration: 2, phase: Ready, health: yellow }
    - name: yellow single data node
      is: ready
      spec: { nodeSets: [{ name: data, count: 1 }, { name: master, count: 3, config: { node.roles: [master] } }] }
      status: { observedGeneration: 2, phase: Ready, health: yellow }
    - name: yellow with three nodes
      is: pending
      spec: { nodeSets: [{ name: data, count: 3 }] }
      status: { observedGeneration: 2, phase: Ready, health: yellow }
- kinds:
    - ApmServer.apm.k8s.elastic.co
    - ElasticMapsServer.maps.k8s.elastic.co
    - EnterpriseSearch.enterprisesearch.k8s.elastic.co
    - Kibana.kibana.k8s.elastic.co
    - PackageRegistry.packageregistry.k8s.elastic.co
  cases:
    - name: healthy
      is: ready
      spec: { version: "9.1.0", count: 2 }
      status:
        observedGeneration: 2
        health: green
        availableNodes: 2
        version: "9.1.0"
        count: 2
        associationStatus: Established
    - { name: no status yet, is: pending, spec: { version: "9.1.0", count: 2 } }
    - name: stale
      is: pending
      spec: { version: "9.1.0", count: 2 }
      status:
        observedGeneration: 1
        health: green
        availableNodes: 2
        version: "9.1.0"
        count: 2
        associationStatus: Established
    - name: broken
      is: degraded
      spec: { version: "9.1.0", count: 2 }
      status: { observedGeneration: 2, health: green, availableNodes: 2, version: "9.1.0", associationStatus: Failed }
    - name: association pending
      is: pending
      spec: { version: "9.1.0", count: 2 }
      status: { observedGeneration: 2, health: green, availableNodes: 2, version: "9.1.0", associationStatus: Pending }
    - name: starting
      is: pending
      spec: { version: "9.1.0", count: 2 }
      status: { observedGeneration: 2, health: red, count: 2 }
    - name: new pod not available
      is: pending
      spec: { version: "9.1.0", count: 2 }
      status: { observedGeneration: 2, health: green, availableNodes: 2, version: "9.1.0", count: 3 }
    - name: old version
      is: pending
      spec: { version: "9.2.0", count: 2 }
      status: { observedGeneration: 2, health: green, availableNodes: 2, version: "9.1.0", count: 2 }
    - name: paused
      is: ready
      spec: { version: "9.1.0", count: 2 }
      status:
        observedGeneration: 2
        health: green
        availableNodes: 2
        version: "9.1.0"
        conditions: [{ type: OrchestrationPaused, status: "True" }]
    - name: scaled to zero
      is: ready
      spec: { version: "9.1.0", count: 0 }
      status: { observedGeneration: 2, health: green, version: "9.0.0" }
- kinds: [Agent.agent.k8s.elastic.co, Beat.beat.k8s.elastic.co, Logstash.logstash.k8s.elastic.co]
  cases:
    - name: healthy
      is: ready
      spec: { version: "9.1.0" }
      status:
        observedGeneration: 2
        health: green
        availableNodes: 2
        version: "9.1.0"
        expectedNodes: 2
        elasticsearchAssociationsStatus: { logs/es: Established }
    - { name: no status yet, is: pending, spec: { version: "9.1.0" } }
    - name: stale
      is: pending
      spec: { version: "9.1.0" }
      status:
        observedGeneration: 1
        health: green
        availableNodes: 2
        version: "9.1.0"
        expectedNodes: 2
        elasticsearchAssociationsStatus: { logs/es: Established }
    - name: broken
      is: degraded
      status: { observedGeneration: 2, health: red, elasticsearchAssociationsStatus: { logs/es: Failed } }
    - name: partly available
      is: pending
      status: { observedGeneration: 2, health: yellow, availableNodes: 1, expectedNodes: 2 }
- kinds: [Agent.agent.k8s.elastic.co, Beat.beat.k8s.elastic.co]
  cases:
    - name: scaled to zero
      is: ready
      spec: { deployment: { replicas: 0 } }
      status: { observedGeneration: 2, health: red }
    - name: scaling to zero
      is: pending
      spec: { deployment: { replicas: 0 } }
      status: { observedGeneration: 2, health: red, expectedNodes: 1 }
    - { name: no pods yet, is: pending, spec: { deployment: {} }, status: { observedGeneration: 2, health: red } }
    - name: just scaled up
      is: pending
      spec: { deployment: { replicas: 3 } }
      status: { observedGeneration: 2, health: green, availableNodes: 1, expectedNodes: 1 }
    - name: scaled up
      is: ready
      spec: { deployment: { replicas: 3 } }
      status: { observedGeneration: 2, health: green, availableNodes: 3, expectedNodes: 3 }
- kinds: [Agent.agent.k8s.elastic.co]
  cases:
    - name: StatefulSet scaled to zero
      is: ready
      spec: { statefulSet: { replicas: 0 } }
      status: { observedGeneration: 2, health: red }
    - name: StatefulSet just scaled up
      is: pending
      spec: { statefulSet: { replicas: 3 } }
      status: { observedGeneration: 2, health: green, availableNodes: 1, expectedNodes: 1 }
- kinds: [Logstash.logstash.k8s.elastic.co]
  cases:
    - { name: scaled to zero, is: ready, spec: { count: 0 }, status: { observedGeneration: 2, health: red } }
    - { name: no pods yet, is: pending, spec: { count: 1 }, status: { observedGeneration: 2, health: red } }
    - name: before health
      is: ready
      spec: { count: 2 }
      status: { observedGeneration: 2, availableNodes: 2, expectedNodes: 2 }
    - name: scaling up before health
      is: pending
      spec: { count: 3 }
      status: { observedGeneration: 2, availableNodes: 2, expectedNodes: 2 }
    - name: not connected before health
      is: pending
      spec: { count: 2 }
      status:
        observedGeneration: 2
        availableNodes: 2
        expectedNodes: 2
        elasticsearchAssociationsStatus: { logs/es: Pending }
- kinds: [StackConfigPolicy.stackconfigpolicy.k8s.elastic.co, AutoOpsAgentPolicy.autoops.k8s.elastic.co]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2, phase: Ready, resources: 1, ready: 1 } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1, phase: Ready, resources: 1, ready: 1 } }
    - { name: broken, is: degraded, status: { observedGeneration: 2, phase: Error, resources: 1, errors: 1 } }
    - { name: applying, is: pending, status: { observedGeneration: 2, phase: ApplyingChanges } }
- kinds: [ElasticsearchAutoscaler.autoscaling.k8s.elastic.co]
  cases:
    - name: healthy
      is: ready
      status:
        observedGeneration: 2
        conditions:
          - { type: Active, status: "True" }
          - { type: Healthy, status: "True" }
          - { type: Online, status: "True" }
          - { type: Limited, status: "False" }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        observedGeneration: 1
        conditions:
          - { type: Active, status: "True" }
          - { type: Healthy, status: "True" }
          - { type: Online, status: "True" }
          - { type: Limited, status: "False" }
    - name: broken
      is: degraded
      status:
        observedGeneration: 2
        conditions:
          - { type: Active, status: "True" }
          - { type: Healthy, status: "False", message: overlapping policies }
    - name: Elasticsearch starting
      is: pending
      status:
        observedGeneration: 2
        conditions:
          - { type: Active, status: "True" }
          - { type: Healthy, status: "True" }
          - { type: Online, status: "False" }
    - name: inactive
      is: pending
      status: { observedGeneration: 2, conditions: [{ type: Active, status: "False" }] }
- kinds: [Elasticsearch.elasticsearch.k8s.elastic.co]
  cases:
    - name: runs the old version
      is: pending
      says: 8.1.0
      spec: { version: 8.2.0 }
      status: { phase: Ready, health: green, version: 8.1.0 }

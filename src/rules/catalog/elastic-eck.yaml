kind: ReadinessRules
project: Elastic Cloud on Kubernetes
readAt: v3.5.0
sources:
  - elastic/cloud-on-k8s v3.5.0, the status types in pkg/apis, pkg/controller/common/status.go,
    pkg/controller/elasticsearch/elasticsearch_controller.go, pkg/controller/{agent,logstash}/health.go
    and pkg/controller/autoops/state.go
  - elastic/cloud-on-k8s 7b93383d8, pkg/controller/{agent,beat/common,logstash}/{health,reconcile}.go
  - elastic/cloud-on-k8s 1.0.0, the phases in pkg/apis/elasticsearch
  - elastic/cloud-on-k8s v2.10.0, pkg/apis/logstash/v1alpha1/logstash_types.go and pkg/controller/logstash/reconcile.go
rules:
  - kinds: [Elasticsearch.elasticsearch.k8s.elastic.co]
    note: "status.isTrue('OrchestrationPaused') ? 'it is paused' : ''"
    steps:
      - degraded: status.phase in ['Invalid', 'Stalled']
      - degraded: status.phase == 'Ready' && status.health == 'red'
      - pending: status.isFalse('ReconciliationComplete') || status.phase != 'Ready'
      - pending: status.isFalse('ElasticsearchIsReachable') || status.isFalse('RunningDesiredVersion')
      # The version in the status is the lowest that any node runs.
      - pending: status.version != spec.version
      - ready: status.phase == 'Ready' && status.health == 'green'
      # A single data node has nowhere to put replica shards, so it can stay yellow for good.
      - ready: >-
          status.phase == 'Ready' && status.health == 'yellow' &&
          spec.nodeSets.filter(n, n.?count.orValue(0) > 0 &&
          n.?config[?'node.roles'].orValue(['data']).exists(role, role.startsWith('data'))).map(n, n.count) == [1]
  # These are red for as long as their pods are starting.
  - kinds:
      - Agent.agent.k8s.elastic.co
      - ApmServer.apm.k8s.elastic.co
      - Beat.beat.k8s.elastic.co
      - ElasticMapsServer.maps.k8s.elastic.co
      - EnterpriseSearch.enterprisesearch.k8s.elastic.co
      - Kibana.kibana.k8s.elastic.co
      - Logstash.logstash.k8s.elastic.co
      - PackageRegistry.packageregistry.k8s.elastic.co
    note: "status.isTrue('OrchestrationPaused') ? 'it is paused' : ''"
    steps:
      # Each association has a field of its own, which is a map where there can be several.
      - each: status.filter(field, field.matches('[aA]ssociations?Status$'))
        degraded: >-
          status[item] == 'Failed' ||
          type(status[item]) == map && status[item].exists(k, status[item][k] == 'Failed')
        message: status.${item} has Failed
      - each: status.filter(field, field.matches('[aA]ssociations?Status$'))
        pending: >-
          status[item] == 'Pending' ||
          type(status[item]) == map && status[item].exists(k, status[item][k] == 'Pending')
        message: status.${item} is Pending
      # These three are red whenever no pod is ready, even if none is wanted.
      - ready: >-
          object.kind in ['Agent', 'Beat', 'Logstash'] && status.health == 'red' &&
          status.?expectedNodes.orValue(0) == 0 &&
          (spec.count == 0 || spec.deployment.replicas == 0 || spec.statefulSet.replicas == 0)
        message: it is scaled to zero
      - pending: status.health != 'green'
      # Green only needs the Deployment to be available, which it is in the middle of a rollout.
      - pending: >-
          has(status.health) && (status.?availableNodes.orValue(0) < spec.count ||
          status.?availableNodes.orValue(0) < status.count || status.?availableNodes.orValue(0) < status.expectedNodes)
        message: not all pods are available
      # An Agent or a Beat expects as many pods as exist, so it is still green just after it is scaled up.
      - pending: status.availableNodes < spec.deployment.replicas || status.availableNodes < spec.statefulSet.replicas
        message: not all pods are available
      # The version in the status is the lowest that any pod runs.
      - pending: status.availableNodes > 0 && status.version != spec.version
      - ready: status.health == 'green'
      # Before ECK 2.12, Logstash reports no health.
      - ready: >-
          object.kind == 'Logstash' &&
          status.availableNodes == spec.count && status.availableNodes == status.expectedNodes
  - kinds: [StackConfigPolicy.stackconfigpolicy.k8s.elastic.co, AutoOpsAgentPolicy.autoops.k8s.elastic.co]
    steps:
      - degraded: status.phase in ['Invalid', 'Error', 'Conflict'] || status.errors > 0
      - ready: status.phase == 'Ready'
  # Limited only says that a policy has reached the bounds that it was given.
  - kinds: [ElasticsearchAutoscaler.autoscaling.k8s.elastic.co]
    steps:
      - pending: status.isFalse('Online')
      - degraded: status.isFalse('Healthy')
      - pending: status.isFalse('Active')
      - ready: status.isTrue('Healthy')

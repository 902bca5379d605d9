kind: ReadinessRules
project: OpsTree Redis Operator
readAt: 5dd04e1, near v0.26
sources:
  - OT-CONTAINER-KIT/redis-operator 5dd04e17 (v0.26), the v1beta2 API types and internal/controller/redisreplication
rules:
  - kinds: [RedisReplication.redis.redis.opstreelabs.in]
    steps:
      # The status has no state. The StatefulSet that it owns says the rest.
      - ready: status.masterNode != ''

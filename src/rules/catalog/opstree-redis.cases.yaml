- kinds: [RedisReplication.redis.redis.opstreelabs.in]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, says: x-0, status: { masterNode: x-0 } }
    - { name: no status yet, is: pending }
    - { name: broken, is: pending, status: { connectionInfo: { port: 6379 } } }

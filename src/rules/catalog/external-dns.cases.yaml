- kinds: [DNSEndpoint.externaldns.k8s.io]
  cases:
    - { name: healthy, is: ready, status: { observedGeneration: 2 } }
    - { name: no status yet, is: pending }
    - { name: stale, is: pending, status: { observedGeneration: 1 } }
    - { name: broken, is: pending, status: {} }

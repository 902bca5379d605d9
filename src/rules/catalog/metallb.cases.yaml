- kinds: [ConfigurationState.metallb.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { result: Valid } }
    - { name: no status yet, is: pending }
    - { name: broken, is: degraded, says: no such profile, status: { result: Invalid, errorSummary: no such profile } }
- kinds: [IPAddressPool.metallb.io, BGPPeer.metallb.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { availableIPv4: 0 } }
    - { name: no status yet, is: ready }

- kinds: [Connector.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status:
        conditions: [{ type: ConnectorReady, status: "True", reason: ConnectorCreated, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions: [{ type: ConnectorReady, status: "True", reason: ConnectorCreated, observedGeneration: 1 }]
    - name: broken
      is: degraded
      status:
        conditions: [{ type: ConnectorReady, status: "False", reason: ConnectorInvalid, observedGeneration: 2 }]
- kinds: [DNSConfig.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status:
        conditions: [{ type: NameserverReady, status: "True", reason: NameserverCreated, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions: [{ type: NameserverReady, status: "True", reason: NameserverCreated, observedGeneration: 1 }]
    - name: broken
      is: degraded
      status:
        conditions:
          - { type: NameserverReady, status: "False", reason: NameserverCreationFailed, observedGeneration: 2 }
- kinds: [PeerRelay.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: PeerRelayReady, status: "True", reason: PeerRelayReady, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: PeerRelayReady, status: "True", reason: PeerRelayReady, observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status:
        conditions: [{ type: PeerRelayReady, status: "False", reason: TailnetUnavailable, observedGeneration: 2 }]
- kinds: [ProxyClass.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status:
        conditions: [{ type: ProxyClassReady, status: "True", reason: ProxyClassValid, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions: [{ type: ProxyClassReady, status: "True", reason: ProxyClassValid, observedGeneration: 1 }]
    - name: broken
      is: degraded
      status:
        conditions: [{ type: ProxyClassReady, status: "False", reason: ProxyClassInvalid, observedGeneration: 2 }]
- kinds: [ProxyGroup.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status:
        conditions: [{ type: ProxyGroupReady, status: "True", reason: ProxyGroupReady, observedGeneration: 2 }]
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status:
        conditions: [{ type: ProxyGroupReady, status: "True", reason: ProxyGroupReady, observedGeneration: 1 }]
    - name: broken
      is: degraded
      status:
        conditions:
          - { type: ProxyGroupReady, status: "False", reason: ProxyGroupCreationFailed, observedGeneration: 2 }
    - name: only some pods run
      is: pending
      status:
        conditions:
          - { type: ProxyGroupAvailable, status: "True", observedGeneration: 2 }
          - { type: ProxyGroupReady, status: "False", reason: ProxyGroupCreating, observedGeneration: 2 }
- kinds: [Recorder.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: RecorderReady, status: "True", reason: RecorderCreated, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: RecorderReady, status: "True", reason: RecorderCreated, observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status: { conditions: [{ type: RecorderReady, status: "False", reason: RecorderInvalid, observedGeneration: 2 }] }
- kinds: [Tailnet.tailscale.com]
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: TailnetReady, status: "True", reason: TailnetValid, observedGeneration: 2 }] }
    - { name: no status yet, is: pending }
    - name: stale
      is: pending
      status: { conditions: [{ type: TailnetReady, status: "True", reason: TailnetValid, observedGeneration: 1 }] }
    - name: broken
      is: degraded
      status: { conditions: [{ type: TailnetReady, status: "False", reason: InvalidOAuth, observedGeneration: 2 }] }

- kinds:
    - Upstream.gloo.solo.io
    - Gateway.gateway.solo.io
    - RouteTable.gateway.solo.io
    - VirtualService.gateway.solo.io
    - AuthConfig.enterprise.gloo.solo.io
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { statuses: { gloo-system: { state: Accepted } } } }
    - { name: no status yet, is: pending, status: { statuses: {} } }
    - name: broken
      is: degraded
      says: no such upstream
      status: { statuses: { gloo-system: { state: Rejected, reason: no such upstream } } }
    - { name: older release, is: ready, status: { state: 1 } }
    - { name: pending, is: pending, status: { statuses: { gloo-system: { reportedBy: gloo } } } }
    - name: its proxy is rejected
      is: degraded
      status: { statuses: { gloo-system: { state: 1, subresourceStatuses: { proxy: { state: 2 } } } } }
- kinds: [Settings.gloo.solo.io]
  reportsGeneration: false
  cases:
    - { name: no status yet, is: ready, status: { statuses: {} } }

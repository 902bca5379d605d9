kind: ReadinessRules
project: Gloo Edge
readAt: 8d57572, near v1.22
sources:
  - solo-io/gloo 8d57572e55 (v1.22), the CRDs and projects/gloo/pkg/syncer/setup/
  - solo-io/solo-kit 0860a88b (v0.39), api/v1/status.proto
rules:
  # Each installation reports under its own namespace; older releases have one report, which is the status itself.
  # A state is a protobuf enum, which may be written as its name or its number, and is left out when it is Pending.
  - kinds:
      - _.gloo.solo.io
      - Gateway.gateway.solo.io
      - RouteTable.gateway.solo.io
      - VirtualService.gateway.solo.io
      - AuthConfig.enterprise.gloo.solo.io
    steps:
      - each: &reports >-
          has(status.statuses) ? status.statuses.map(ns, status.statuses[ns]) : size(status) > 0 ? [status] : []
        degraded: string(item.state) in ['Rejected', '2', 'Warning', '3']
        message: ${item.reason}
      - each: *reports
        degraded: >-
          item.subresourceStatuses.exists(part,
          string(item.subresourceStatuses[part].state) in ['Rejected', '2', 'Warning', '3'])
        message: a proxy that is made from it is not accepted
      - each: *reports
        pending: >-
          ([item] + item.?subresourceStatuses.orValue({}).map(part, item.subresourceStatuses[part]))
          .exists(report, !(string(report.?state.orValue(0)) in ['Accepted', '1']))
        message: it is not accepted yet
      - each: *reports
        ready: "true"
        message: it is accepted
      # Nothing reports on the settings.
      - ready: object.kind == 'Settings'

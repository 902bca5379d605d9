kind: ReadinessRules
project: Contour
readAt: 31c4bb3
sources:
  - projectcontour/contour 31c4bb38e, examples/contour/01-crds.yaml and apis/projectcontour/v1/helpers.go
  - projectcontour/contour 31c4bb38e, internal/status/proxystatus.go and internal/k8s/helpers.go
rules:
  - kinds: [HTTPProxy.projectcontour.io, ExtensionService.projectcontour.io]
    detail: >-
      has(status.conditions) ? status.conditions.filter(c, c.type == 'Valid')[0].errors.map(e, e.message).join('; ')
      : status.description
    steps:
      # Contour looks again whenever a Service, a Secret or a parent proxy changes.
      - degraded: status.isFalse('Valid') || status.currentStatus in ['invalid', 'orphaned']
      # Early releases have no conditions.
      - ready: status.isTrue('Valid') || status.currentStatus == 'valid'
withoutStatus:
  - TLSCertificateDelegation.projectcontour.io
  - ContourConfiguration.projectcontour.io
  - ContourDeployment.projectcontour.io

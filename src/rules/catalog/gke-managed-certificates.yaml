kind: ReadinessRules
project: GKE Managed Certificates
readAt: 3498c2a
sources:
  - GoogleCloudPlatform/gke-managed-certs 3498c2a0, pkg/apis/networking.gke.io/v1/types.go and pkg/config/config.go
  - GoogleCloudPlatform/gke-managed-certs 3498c2a0, pkg/controller/certificates/certificates.go
rules:
  - kinds: [ManagedCertificate.networking.gke.io]
    steps:
      # There is no generation, so the domains are what shows that the status is about an older spec.
      - each: spec.domains
        pending: size(status.domainStatus) > 0 && !status.domainStatus.exists(d, d.domain == item)
        message: the certificate does not cover ${item} yet
      # Even a permanent failure may be about the certificate that this deploy replaces.
      - degraded: status.certificateStatus in ['ProvisioningFailed', 'ProvisioningFailedPermanently', 'RenewalFailed']
      - each: status.domainStatus
        degraded: item.status in ['FailedCaaChecking', 'FailedCaaForbidden', 'FailedRateLimited']
        message: domain ${item.domain}
      # This includes FailedNotVisible, which lasts until DNS and the load balancer are in place.
      - each: status.domainStatus
        pending: item.status != 'Active'
        message: domain ${item.domain}
      - ready: status.certificateStatus == 'Active'

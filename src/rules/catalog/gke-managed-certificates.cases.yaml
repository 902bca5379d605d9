- kinds: [ManagedCertificate.networking.gke.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      spec: { domains: [a.example.com] }
      status: { certificateStatus: Active, domainStatus: [{ domain: a.example.com, status: Active }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      spec: { domains: [a.example.com] }
      status:
        certificateStatus: ProvisioningFailedPermanently
        domainStatus: [{ domain: a.example.com, status: FailedNotVisible }]
    - name: stale
      is: pending
      says: b.example.com
      spec: { domains: [a.example.com, b.example.com] }
      status: { certificateStatus: Active, domainStatus: [{ domain: a.example.com, status: Active }] }
    - name: waiting for DNS
      is: pending
      status: { certificateStatus: Provisioning, domainStatus: [{ domain: a.example.com, status: FailedNotVisible }] }
    - name: forbidden by CAA
      is: degraded
      status: { certificateStatus: Provisioning, domainStatus: [{ domain: a.example.com, status: FailedCaaForbidden }] }

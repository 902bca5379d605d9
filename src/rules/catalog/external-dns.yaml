kind: ReadinessRules
project: ExternalDNS
readAt: 2bf1bf8, near v0.22
sources:
  - kubernetes-sigs/external-dns 2bf1bf8af (v0.22), config/crd/ and source/crd.go
# The status has only a generation, which says that the records were read, and not that the provider has taken them.
byConvention: [DNSEndpoint.externaldns.k8s.io]

kind: ReadinessRules
project: Traefik
readAt: fd5a576
sources:
  - traefik/traefik fd5a576df2 and v2.11.0, kubernetes-crd-definition-v1.yml in docs/content/reference/
# Traefik reports errors in its log and its dashboard. None of its CRDs has a status.
withoutStatus: [_.traefik.io, _.traefik.containo.us]

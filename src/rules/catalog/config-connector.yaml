kind: ReadinessRules
project: Config Connector
readAt: cdb85ec
sources:
  - GoogleCloudPlatform/k8s-config-connector cdb85ecf17, pkg/k8s/constants.go and pkg/controller/lifecyclehandler/
  - GoogleCloudPlatform/k8s-config-connector cdb85ecf17, operator/config/crd/bases/ and operator/pkg/controllers/
rules:
  - kinds: [_.*.cnrm.cloud.google.com]
    owns: []
    steps:
      - pending: status.isFalse('Ready') && status.reason('Ready') in ['Creating', 'Updating', 'DependencyNotReady']
      # The controller retries every error, even an invalid spec.
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')

  - kinds:
      - ConfigConnector.core.cnrm.cloud.google.com
      - ConfigConnectorContext.core.cnrm.cloud.google.com
      - _.customize.core.cnrm.cloud.google.com
    # The CRDs default observedGeneration to 0, and some of the operator's controllers and releases leave it there.
    ignoreGeneration: true
    detail: status.errors.join('; ')
    steps:
      - pending: status.observedGeneration > 0 && status.observedGeneration != metadata.generation
        message: the status is about an older spec
      - degraded: size(status.errors) > 0
        message: the operator could not apply it
      - ready: status.healthy

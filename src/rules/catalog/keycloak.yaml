kind: ReadinessRules
project: Keycloak Operator
readAt: 091ec95
sources:
  - keycloak/keycloak, under operator/src/main/java/org/keycloak/operator, KeycloakStatusAggregator.java at 091ec95,
    KeycloakController.java at 85cf10b, KeycloakRealmImportController.java at 8302a29, KeycloakRealmImportJob.java
    at 2318316 and KeycloakClientBaseController.java at 110a624
  - keycloak/keycloak, KeycloakRealmImportController.java at 0429ece and KeycloakRealmImportStatusBuilder.java
    at 091ec95
  - keycloak/keycloak-operator 4b9abfb2, the status types in pkg/apis and the status updates in pkg/controller
rules:
  - kinds: [Keycloak.k8s.keycloak.org]
    owns: [StatefulSet]
    steps:
      - degraded: status.isTrue('HasErrors')
      # A rolling update is reported apart from Ready.
      - pending: status.isTrue('RollingUpdate')
      - ready: status.isTrue('Ready')
  - kinds: [KeycloakRealmImport.k8s.keycloak.org]
    finishes: true
    steps:
      # Waiting for the server to start is reported as an error too.
      - pending: >-
          status.isTrue('HasErrors') &&
          status.message('HasErrors').matches('^(No existing Deployment|Deployment not yet ready)')
      # HasErrors is set by the first pod of the Job that fails, though a later one may succeed.
      - degraded: status.isTrue('HasErrors')
      - ready: status.isTrue('Done')
  # A client has no Ready condition.
  - kinds: [KeycloakOIDCClient.k8s.keycloak.org, KeycloakSAMLClient.k8s.keycloak.org]
    steps:
      - degraded: status.isTrue('HasErrors')
      - ready: status.isFalse('HasErrors')
  # The earlier operator leaves a healthy object in the phase reconciling, and gives a user no ready flag.
  - kinds: [_.keycloak.org]
    detail: status.message
    steps:
      - degraded: status.phase == 'failing'
      - ready: status.ready || status.phase == 'reconciled'

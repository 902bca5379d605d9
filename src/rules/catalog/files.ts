/** The text of each project's rules. A test checks that no file of this directory is missing here. */

/// <reference path="./yaml.d.ts" />
import argoCd from "./argo-cd.yaml" with { type: "text" };
import argoEvents from "./argo-events.yaml" with { type: "text" };
import argoRollouts from "./argo-rollouts.yaml" with { type: "text" };
import argoWorkflows from "./argo-workflows.yaml" with { type: "text" };
import awsAck from "./aws-ack.yaml" with { type: "text" };
import awsLoadBalancerController from "./aws-load-balancer-controller.yaml" with { type: "text" };
import certManager from "./cert-manager.yaml" with { type: "text" };
import cloudnativePg from "./cloudnative-pg.yaml" with { type: "text" };
import clusterApi from "./cluster-api.yaml" with { type: "text" };
import configConnector from "./config-connector.yaml" with { type: "text" };
import contour from "./contour.yaml" with { type: "text" };
import crossplane from "./crossplane.yaml" with { type: "text" };
import elasticEck from "./elastic-eck.yaml" with { type: "text" };
import externalSecrets from "./external-secrets.yaml" with { type: "text" };
import flagger from "./flagger.yaml" with { type: "text" };
import flink from "./flink.yaml" with { type: "text" };
import flux from "./flux.yaml" with { type: "text" };
import gatewayApi from "./gateway-api.yaml" with { type: "text" };
import gkeManagedCertificates from "./gke-managed-certificates.yaml" with { type: "text" };
import grafanaOperator from "./grafana-operator.yaml" with { type: "text" };
import istio from "./istio.yaml" with { type: "text" };
import karpenter from "./karpenter.yaml" with { type: "text" };
import keda from "./keda.yaml" with { type: "text" };
import keycloak from "./keycloak.yaml" with { type: "text" };
import knative from "./knative.yaml" with { type: "text" };
import kserve from "./kserve.yaml" with { type: "text" };
import kubernetes from "./kubernetes.yaml" with { type: "text" };
import kubevirt from "./kubevirt.yaml" with { type: "text" };
import kyverno from "./kyverno.yaml" with { type: "text" };
import openkruise from "./openkruise.yaml" with { type: "text" };
import openshift from "./openshift.yaml" with { type: "text" };
import opentelemetryOperator from "./opentelemetry-operator.yaml" with { type: "text" };
import percona from "./percona.yaml" with { type: "text" };
import prometheusOperator from "./prometheus-operator.yaml" with { type: "text" };
import rabbitmq from "./rabbitmq.yaml" with { type: "text" };
import rook from "./rook.yaml" with { type: "text" };
import sealedSecrets from "./sealed-secrets.yaml" with { type: "text" };
import sparkOperator from "./spark-operator.yaml" with { type: "text" };
import strimzi from "./strimzi.yaml" with { type: "text" };
import tekton from "./tekton.yaml" with { type: "text" };
import traefik from "./traefik.yaml" with { type: "text" };
import velero from "./velero.yaml" with { type: "text" };
import victoriametrics from "./victoriametrics.yaml" with { type: "text" };
import volumeSnapshots from "./volume-snapshots.yaml" with { type: "text" };
import zalandoPostgres from "./zalando-postgres.yaml" with { type: "text" };

export const CATALOG_FILES: readonly string[] = [
  argoCd,
  argoEvents,
  argoRollouts,
  argoWorkflows,
  awsAck,
  awsLoadBalancerController,
  certManager,
  cloudnativePg,
  clusterApi,
  configConnector,
  contour,
  crossplane,
  elasticEck,
  externalSecrets,
  flagger,
  flink,
  flux,
  gatewayApi,
  gkeManagedCertificates,
  grafanaOperator,
  istio,
  karpenter,
  keda,
  keycloak,
  knative,
  kserve,
  kubernetes,
  kubevirt,
  kyverno,
  openkruise,
  openshift,
  opentelemetryOperator,
  percona,
  prometheusOperator,
  rabbitmq,
  rook,
  sealedSecrets,
  sparkOperator,
  strimzi,
  tekton,
  traefik,
  velero,
  victoriametrics,
  volumeSnapshots,
  zalandoPostgres,
];

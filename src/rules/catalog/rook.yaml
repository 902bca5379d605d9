kind: ReadinessRules
project: Rook
readAt: v1.20.6
sources:
  - rook/rook v1.20.6, pkg/apis/ceph.rook.io/v1/types.go, pkg/operator/k8sutil/status.go,
    pkg/operator/ceph/controller/conditions.go, pkg/operator/ceph/cluster/{cluster,cluster_external,cephstatus}.go
    and the status updates of the other controllers in pkg/operator/ceph
  - rook/rook v1.14.0, pkg/operator/ceph/cluster/cephstatus.go, and v1.9.0, pkg/operator/ceph/object/health.go
  - rook/rook v1.14.0 and v1.5.0, the conditions of a cluster, and d0c3b9ce6, deploy/examples/{csi-,}operator.yaml
  - rook/rook d0c3b9ce6, pkg/operator/ceph/object/{user,account,topic,notification}/controller.go
  - rook/rook d0c3b9ce6, the version that pkg/operator/ceph/cluster writes
  - ceph/ceph 005504b159, doc/rados/operations/health-checks.rst, and pull request 57722
  - kube-object-storage/lib-bucket-provisioner 5164e37, pkg/apis/objectbucket.io/v1alpha1/objectbucket{,claim}_types.go
rules:
  - kinds: [CephCluster.ceph.rook.io]
    detail: status.message
    steps:
      # A failed reconciliation stays in the phase Progressing, with the state Error.
      - degraded: status.state == 'Error' || status.phase == 'Failure'
      # In older releases each health check sets the phase to Ready, even if a reconciliation is running or has failed.
      - degraded: >-
          status.phase == 'Ready' && status.isFalse('Progressing') &&
          status.reason('Progressing') == 'ClusterProgressing'
      - pending: status.phase == 'Ready' && status.reason('Progressing') == 'ClusterProgressing'
      # The oldest releases have only a state.
      - pending: "!(status.?phase.orValue(status.?state.orValue('')) in ['Ready', 'Connected', 'Created'])"
      - degraded: status.ceph.health == 'HEALTH_ERR'
      - pending: "!spec.?external.?enable.orValue(false) && status.version.image != spec.cephVersion.image"
      - ready: status.ceph.health == 'HEALTH_OK'
      # These warnings are advice about settings or history, and last on clusters that serve all of their data.
      - ready: >-
          status.ceph.health == 'HEALTH_WARN' && size(status.ceph.details) > 0 &&
          status.ceph.details.all(check, check.matches('^AUTH_INSECURE_|TOO_(FEW|MANY)_PGS$|^POOL_TARGET_SIZE_') ||
          check in ['POOL_NO_REDUNDANCY', 'POOL_APP_NOT_ENABLED', 'MANY_OBJECTS_PER_PG', 'MON_DISK_LOW',
          'PG_NOT_SCRUBBED', 'PG_NOT_DEEP_SCRUBBED', 'RECENT_CRASH', 'RECENT_MGR_MODULE_CRASH', 'TELEMETRY_CHANGED',
          'BLUESTORE_SLOW_OP_ALERT'])
      # Restarting daemons raises the other warnings for a while.
      - pending: status.ceph.health == 'HEALTH_WARN' && has(status.ceph.details)
        message: Ceph warns of ${status.ceph.details.map(check, check).join(', ')}
  # Pools, file systems, object stores, their users and the rest.
  - kinds: [_.ceph.rook.io]
    steps:
      # These kinds fail for as long as a new object store is starting, and give no reason to tell that from a mistake.
      - pending: >-
          status.phase == 'ReconcileFailed' && !has(status.observedGeneration) &&
          object.kind in ['CephObjectStoreUser', 'CephObjectStoreAccount', 'CephBucketTopic', 'CephBucketNotification']
        message: the phase is ReconcileFailed, as it also is until its object store is up
      - degraded: status.phase in ['Failure', 'Failed', 'ReconcileFailed']
      # Older releases call a working object store Connected.
      - ready: status.phase in ['Ready', 'Connected']
  - kinds: [ObjectBucketClaim.objectbucket.io, ObjectBucket.objectbucket.io]
    steps:
      - degraded: status.phase == 'Failed'
      - ready: status.phase == 'Bound'
withoutStatus:
  - CephCOSIDriver.ceph.rook.io
  # Rook installs the Ceph CSI operator, whose kinds have an empty status.
  - CephConnection.csi.ceph.io
  - ClientProfile.csi.ceph.io
  - ClientProfileMapping.csi.ceph.io
  - Driver.csi.ceph.io
  - OperatorConfig.csi.ceph.io

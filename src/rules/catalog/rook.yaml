kind: ReadinessRules
project: Rook
sources:
  - rook/rook v1.20.6, pkg/apis/ceph.rook.io/v1/types.go, pkg/operator/k8sutil/status.go,
    pkg/operator/ceph/controller/conditions.go, pkg/operator/ceph/cluster/{cluster,cluster_external,cephstatus}.go
    and the status updates of the other controllers in pkg/operator/ceph
  - rook/rook v1.14.0, pkg/operator/ceph/cluster/cephstatus.go, and v1.9.0, pkg/operator/ceph/object/health.go
  - kube-object-storage/lib-bucket-provisioner 5164e37, pkg/apis/objectbucket.io/v1alpha1/objectbucket{,claim}_types.go
rules:
  - kinds: [CephCluster.ceph.rook.io]
    detail: status.message
    steps:
      # A failed reconciliation stays in the phase Progressing, with the state Error.
      - degraded: status.state == 'Error' || status.phase == 'Failure'
      - pending: "!(status.phase in ['Ready', 'Connected'])"
      - degraded: status.ceph.health == 'HEALTH_ERR'
      - ready: status.phase in ['Ready', 'Connected'] && status.ceph.health == 'HEALTH_OK'
      # These warnings are advice about settings or history, and last on clusters that serve all of their data.
      - ready: >-
          status.phase in ['Ready', 'Connected'] && status.ceph.health == 'HEALTH_WARN' &&
          size(status.ceph.details) > 0 && status.ceph.details.all(check, check.startsWith('AUTH_INSECURE_') ||
          check in ['POOL_NO_REDUNDANCY', 'POOL_APP_NOT_ENABLED', 'TOO_MANY_PGS', 'MON_DISK_LOW', 'PG_NOT_SCRUBBED',
          'PG_NOT_DEEP_SCRUBBED', 'RECENT_CRASH', 'RECENT_MGR_MODULE_CRASH'])
      # Restarting daemons raises the other warnings for a while.
      - pending: status.ceph.health == 'HEALTH_WARN' && has(status.ceph.details)
        message: Ceph warns of ${status.ceph.details.map(check, check).join(', ')}
  # Pools, file systems, object stores, their users and the rest.
  - kinds: [_.ceph.rook.io]
    steps:
      - degraded: status.phase in ['Failure', 'Failed', 'ReconcileFailed']
      # Older releases call a working object store Connected.
      - ready: status.phase in ['Ready', 'Connected']
  - kinds: [ObjectBucketClaim.objectbucket.io, ObjectBucket.objectbucket.io]
    steps:
      - degraded: status.phase == 'Failed'
      - ready: status.phase == 'Bound'
withoutStatus: [CephCOSIDriver.ceph.rook.io]

kind: ReadinessRules
project: Volume snapshots
readAt: afb2f0d
sources:
  - kubernetes-csi/external-snapshotter afb2f0d85, client/config/crd/ and client/apis/volumesnapshot/v1/types.go
  - kubernetes-csi/external-snapshotter afb2f0d85, pkg/common-controller/snapshot_controller.go
  - kubernetes-csi/external-snapshotter afb2f0d85, pkg/sidecar-controller/snapshot_controller.go
rules:
  - kinds:
      - VolumeSnapshot.snapshot.storage.k8s.io
      - VolumeSnapshotContent.snapshot.storage.k8s.io
      - VolumeGroupSnapshot.groupsnapshot.storage.k8s.io
      - VolumeGroupSnapshotContent.groupsnapshot.storage.k8s.io
    owns: []
    detail: status.error.message
    steps:
      # The error is the last one seen, and can outlast success. An error that spoils a snapshot clears readyToUse.
      - ready: status.readyToUse
      # The controllers often collide over a write, and try again.
      - pending: status.error.message.contains('the object has been modified')
        message: it is being taken
      # A slow snapshot outlasts the call to the driver, which then turns away further calls until it is done.
      - pending: status.error.message.matches('code = (DeadlineExceeded|Aborted) ')
        message: the driver has not finished
      # Every other error is retried too.
      - degraded: has(status.error)
        message: it could not be taken
withoutStatus: [VolumeSnapshotClass.snapshot.storage.k8s.io, VolumeGroupSnapshotClass.groupsnapshot.storage.k8s.io]

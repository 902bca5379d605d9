kind: ReadinessRules
project: Volume snapshots
sources:
  - kubernetes-csi/external-snapshotter afb2f0d85, client/config/crd/ and client/apis/volumesnapshot/v1/types.go
  - kubernetes-csi/external-snapshotter afb2f0d85, pkg/common-controller/snapshot_controller.go
rules:
  - kinds:
      - VolumeSnapshot.snapshot.storage.k8s.io
      - VolumeSnapshotContent.snapshot.storage.k8s.io
      - VolumeGroupSnapshot.groupsnapshot.storage.k8s.io
      - VolumeGroupSnapshotContent.groupsnapshot.storage.k8s.io
    detail: status.error.message
    steps:
      # The controller retries every error, and clears it on success.
      - degraded: has(status.error)
        message: it could not be taken
      - ready: status.readyToUse
withoutStatus: [VolumeSnapshotClass.snapshot.storage.k8s.io, VolumeGroupSnapshotClass.groupsnapshot.storage.k8s.io]

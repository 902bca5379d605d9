kind: ReadinessRules
project: GitOps Promoter
readAt: 7456cfe, near v0.36
sources:
  - argoproj-labs/gitops-promoter 7456cfed (v0.36), api/v1alpha1 and
    internal/controller/{changetransferpolicy,promotionstrategy}_controller.go
rules:
  # Ready only says that the controller ran. A promotion is over when the active branch has the proposed commit.
  - kinds: [ChangeTransferPolicy.promoter.argoproj.io, PromotionStrategy.promoter.argoproj.io]
    steps:
      - degraded: status.isFalse('Ready')
      - pending: "!status.isTrue('Ready')"
      - each: &environments "object.kind == 'PromotionStrategy' ? status.environments : [status]"
        pending: "!has(item.active.dry.sha) || item.active.dry.sha != item.?proposed.?dry.?sha.orValue('')"
        message: ${item.?branch.orValue('its active branch')} does not have the proposed commit yet
      - each: *environments
        ready: has(item.active.dry.sha)
        message: the proposed commit is promoted
  # Its phase is the news that it carries to the Git host, which may well be of a failure elsewhere.
  - kinds: [CommitStatus.promoter.argoproj.io]
    steps:
      - degraded: status.isFalse('Ready')
      - ready: status.isTrue('Ready')

kind: ReadinessRules
project: Dragonfly
readAt: b28637d, near v1.6
sources:
  - dragonflydb/dragonfly-operator b28637d (v1.6), api/v1alpha1/dragonfly_types.go and the phases set in internal/
byConvention: [Dragonfly.dragonflydb.io]

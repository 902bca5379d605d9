kind: ReadinessRules
project: Dragonfly
sources:
  - dragonflydb/dragonfly-operator b28637d (v1.6), api/v1alpha1/dragonfly_types.go and the phases set in internal/
byConvention: [Dragonfly.dragonflydb.io]

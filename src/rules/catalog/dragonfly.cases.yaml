- kinds: [Dragonfly.dragonflydb.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { phase: Ready } }
    - { name: no status yet, is: pending }
    - { name: broken, is: pending, status: { phase: ResourcesCreated } }
    - { name: configuring, is: pending, status: { phase: Configuring } }
    - { name: updating, is: pending, status: { phase: RollingUpdate } }
    - { name: "updating, in an older release", is: pending, status: { phase: ready, isRollingUpdate: true } }

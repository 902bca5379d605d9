- kinds: [EventBus.argoproj.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions: [{ type: Configured, status: "True" }, { type: Deployed, status: "True", reason: Succeeded }]
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no version
      status:
        conditions:
          - { type: Configured, status: "False", reason: InvalidSpec, message: no version }
          - { type: Deployed, status: Unknown }
    - name: starting
      is: pending
      status: { conditions: [{ type: Configured, status: "True" }, { type: Deployed, status: Unknown }] }
- kinds: [EventSource.argoproj.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status: { conditions: [{ type: SourcesProvided, status: "True" }, { type: Deployed, status: "True" }] }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: name used twice
      status:
        conditions:
          - { type: SourcesProvided, status: "False", reason: InvalidEventSource, message: name used twice }
          - { type: Deployed, status: Unknown }
    - name: waiting for the bus
      is: pending
      status:
        conditions:
          - { type: SourcesProvided, status: "True" }
          - { type: Deployed, status: "False", reason: EventBusNotReady }
    - name: no bus
      is: degraded
      status:
        conditions:
          - { type: SourcesProvided, status: "True" }
          - { type: Deployed, status: "False", reason: EventBusNotFound, message: EventBus not found. }
- kinds: [Sensor.argoproj.io]
  reportsGeneration: false
  cases:
    - name: healthy
      is: ready
      status:
        conditions:
          - { type: DependenciesProvided, status: "True" }
          - { type: TriggersProvided, status: "True" }
          - { type: Deployed, status: "True" }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: name used twice
      status:
        conditions:
          - { type: TriggersProvided, status: "False", reason: InvalidTriggers, message: name used twice }
          - { type: Deployed, status: Unknown }
    - name: waiting for the bus
      is: pending
      status:
        conditions:
          - { type: DependenciesProvided, status: "True" }
          - { type: TriggersProvided, status: "True" }
          - { type: Deployed, status: "False", reason: EventBusNotReady }
    - name: no bus
      is: degraded
      status:
        conditions:
          - { type: DependenciesProvided, status: "True" }
          - { type: TriggersProvided, status: "True" }
          - { type: Deployed, status: "False", reason: EventBusNotFound, message: EventBus not found. }

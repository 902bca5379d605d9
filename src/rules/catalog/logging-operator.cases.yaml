- kinds: [Logging.logging.banzaicloud.io]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, spec: { fluentd: {} }, status: { configCheckResults: { ac2d4553: true } } }
    - { name: no status yet, is: pending, spec: { fluentd: {} } }
    - name: broken
      is: degraded
      spec: { fluentd: {} }
      status: { configCheckResults: { ac2d4553: true, 7be1f0c2: false } }
    - { name: not checked, is: ready, spec: { fluentd: {}, flowConfigCheckDisabled: true } }
    - { name: agents only, is: ready, spec: { controlNamespace: logging } }
- kinds:
    - Output.logging.banzaicloud.io
    - ClusterOutput.logging.banzaicloud.io
    - SyslogNGOutput.logging.banzaicloud.io
    - SyslogNGClusterOutput.logging.banzaicloud.io
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { active: true } }
    - { name: unused, is: ready, status: { active: false } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no output target
      status: { active: false, problems: [no output target configured], problemsCount: 1 }

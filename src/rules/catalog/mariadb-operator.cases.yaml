- kinds: [MariaDB.k8s.mariadb.com, MaxScale.k8s.mariadb.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: degraded
      says: no backup
      status: { conditions: [{ type: Ready, status: "False", reason: InitError, message: no backup }] }
    - name: about to be updated
      is: pending
      status: { conditions: [{ type: Ready, status: "True", reason: PendingUpdate }] }
    - name: updated by hand
      is: ready
      spec: { updateStrategy: { type: OnDelete } }
      status: { conditions: [{ type: Ready, status: "True", reason: PendingUpdate }] }
    - name: suspended
      is: ready
      spec: { suspend: true }
      status: { conditions: [{ type: Ready, status: "False", reason: Suspended }] }
- kinds:
    - Connection.k8s.mariadb.com
    - Database.k8s.mariadb.com
    - ExternalMariaDB.k8s.mariadb.com
    - Grant.k8s.mariadb.com
    - User.k8s.mariadb.com
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Ready, status: "True" }] } }
    - { name: no status yet, is: pending }
    - name: broken
      is: pending
      says: access denied
      status: { conditions: [{ type: Ready, status: "False", reason: Failed, message: access denied }] }
- kinds: [Backup.k8s.mariadb.com, PhysicalBackup.k8s.mariadb.com, Restore.k8s.mariadb.com, SqlJob.k8s.mariadb.com]
  reportsGeneration: false
  cases:
    - { name: healthy, is: ready, status: { conditions: [{ type: Complete, status: "True", reason: JobComplete }] } }
    - { name: no status yet, is: pending }
    - { name: broken, is: failed, status: { conditions: [{ type: Complete, status: "True", reason: JobFailed }] } }
    - { name: running, is: pending, status: { conditions: [{ type: Complete, status: "False", reason: JobRunning }] } }
    - name: scheduled
      is: ready
      spec: { schedule: { cron: "@daily" } }
      status: { conditions: [{ type: Complete, status: "False", reason: CronJobScheduled, message: Scheduled }] }
    - name: its last run failed
      is: degraded
      spec: { schedule: { cron: "@daily" } }
      status: { conditions: [{ type: Complete, status: "False", reason: CronJobScheduled, message: Failed }] }

# docs/monitoring.md says what to do for each. Fit the thresholds to your disks and topics.
groups:
  - name: lastword
    rules:
      - alert: LastwordTaskFailed
        expr: |
          kafka_connect_task_status{status="failed"}
            and on (job, connector) kafka_connect_connector_class{class=~"lastword.*"}
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.connector }} has stopped. Its status in Connect says why."

      - alert: LastwordTaskPaused
        expr: |
          kafka_connect_task_status{status="paused"}
            and on (job, connector) kafka_connect_connector_class{class=~"lastword.*"}
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} has been paused for an hour."

      # A connector that no worker runs has no metrics, so no other alert can speak for it.
      - alert: LastwordConnectorGone
        expr: |
          group by (job, connector) (
              last_over_time(lastword_source_connected[1d]) or last_over_time(lastword_sink_connected[1d]))
            unless on (job, connector) kafka_connect_task_status
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "No worker runs {{ $labels.connector }}. If it is a source, its slot holds WAL."

      - alert: LastwordDisconnected
        expr: lastword_source_connected == 0 or lastword_sink_connected == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.connector }} cannot reach a server."

      - alert: LastwordWalHeld
        expr: lastword_source_wal_held_bytes > 10 * 1024 ^ 3
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "The slot of {{ $labels.connector }} holds {{ $value | humanize1024 }}B of WAL."

      - alert: LastwordSourceBehind
        expr: lastword_source_seconds_behind > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is {{ $value | humanizeDuration }} behind its database."

      - alert: LastwordResyncWaiting
        expr: lastword_table_phase{phase="waiting"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The topic of {{ $labels.table }} may differ from it until you run lastword resync."

      - alert: LastwordSinkBehind
        expr: sum by (job, connector) (lastword_sink_lag > 0) > 100000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is {{ $value | humanize }} offsets behind its topics."

      - alert: LastwordSinkBlocked
        expr: lastword_sink_blocked_partitions > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} waits on a constraint, which the worker's log names."

      # -1 stands for no limit.
      - alert: LastwordGapNear
        expr: (lastword_sink_seconds_before_gap >= 0) < 6 * 3600
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.connector }} has {{ $value | humanizeDuration }} to catch up before it may miss deletes."

      # increase() does not see what a task counted before its first scrape. The second line does.
      - alert: LastwordGap
        expr: |
          increase(lastword_sink_gaps_total[15m]) > 0
            or (lastword_sink_gaps_total > 0 unless lastword_sink_gaps_total offset 15m)
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} may have missed deletes."

      - alert: LastwordDeadLetters
        expr: |
          (increase(kafka_connect_dead_letters_total[15m]) > 0
              or (kafka_connect_dead_letters_total > 0 unless kafka_connect_dead_letters_total offset 15m))
            and on (job, connector) kafka_connect_connector_class{class=~"lastword.*"}
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} has set records aside, so its tables lack them."

      - alert: LastwordCacheNotReady
        expr: lastword_cache_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A cache of {{ $labels.topic }} is not up to date."

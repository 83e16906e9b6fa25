# promtool test rules alerts.test.yaml
# Each alert fires for the connector "bad", and not for those that come close.
rule_files: [alerts.yaml]
tests:
  - name: tasks
    interval: 1m
    input_series:
      - {series: 'kafka_connect_connector_class{connector="bad", class="lastword.sink.KvSinkConnector", instance="a"}', values: 1x70}
      - {series: 'kafka_connect_task_status{connector="bad", task="0", status="failed", instance="b"}', values: 1x70}
      - {series: 'kafka_connect_task_status{connector="bad", task="1", status="paused", instance="b"}', values: 1x70}
      - {series: 'kafka_connect_task_status{connector="bad", task="2", status="running", instance="b"}', values: 1x70}
      - {series: 'kafka_connect_connector_class{connector="foreign", class="org.example.Sink"}', values: 1x70}
      - {series: 'kafka_connect_task_status{connector="foreign", task="0", status="failed"}', values: 1x70}
    alert_rule_test:
      - eval_time: 2m
        alertname: LastwordTaskFailed
        exp_alerts:
          - exp_labels: {connector: bad, task: 0, status: failed, instance: b, severity: critical}
            exp_annotations: {summary: bad has stopped. Its status in Connect says why.}
      - {eval_time: 59m, alertname: LastwordTaskPaused}
      - eval_time: 61m
        alertname: LastwordTaskPaused
        exp_alerts:
          - exp_labels: {connector: bad, task: 1, status: paused, instance: b, severity: warning}
            exp_annotations: {summary: bad has been paused for an hour.}

  - name: a connector that is gone, and one that moved to another worker
    interval: 1m
    input_series:
      - {series: 'lastword_source_connected{connector="bad"}', values: 1 1 stale}
      - {series: 'kafka_connect_task_status{connector="bad", status="running"}', values: 1 1 stale}
      - {series: 'lastword_sink_connected{connector="moved", instance="a"}', values: 1 1 stale}
      - {series: 'kafka_connect_task_status{connector="moved", status="running", instance="a"}', values: 1 1 stale}
      - {series: 'kafka_connect_task_status{connector="moved", status="running", instance="b"}', values: _x7 1x20}
    alert_rule_test:
      - eval_time: 15m
        alertname: LastwordConnectorGone
        exp_alerts:
          - exp_labels: {connector: bad, severity: critical}
            exp_annotations: {summary: "No worker runs bad. If it is a source, its slot holds WAL."}

  - name: sources
    interval: 1m
    input_series:
      - {series: 'lastword_source_connected{connector="bad"}', values: 0x15}
      - {series: 'lastword_source_connected{connector="blip"}', values: 1x11 0x3}
      - {series: 'lastword_source_wal_held_bytes{connector="bad"}', values: 21474836480x15}
      - {series: 'lastword_source_wal_held_bytes{connector="blip"}', values: 10737418240x15}
      - {series: 'lastword_source_seconds_behind{connector="bad"}', values: 0+60x15}
      - {series: 'lastword_source_seconds_behind{connector="blip"}', values: 0x11 900x3}
      - {series: 'lastword_table_phase{connector="bad", table="public.a", phase="waiting"}', values: 1x15}
      - {series: 'lastword_table_phase{connector="bad", table="public.b", phase="backfill"}', values: 1x15}
    alert_rule_test:
      - eval_time: 15m
        alertname: LastwordDisconnected
        exp_alerts:
          - exp_labels: {connector: bad, severity: critical}
            exp_annotations: {summary: bad cannot reach a server.}
      - eval_time: 15m
        alertname: LastwordWalHeld
        exp_alerts:
          - exp_labels: {connector: bad, severity: critical}
            exp_annotations: {summary: The slot of bad holds 20GiB of WAL.}
      - eval_time: 15m
        alertname: LastwordSourceBehind
        exp_alerts:
          - exp_labels: {connector: bad, severity: warning}
            exp_annotations: {summary: bad is 15m 0s behind its database.}
      - eval_time: 15m
        alertname: LastwordResyncWaiting
        exp_alerts:
          - exp_labels: {connector: bad, table: public.a, phase: waiting, severity: warning}
            exp_annotations: {summary: The topic of public.a may differ from it until you run lastword resync.}

  - name: sinks
    interval: 1m
    input_series:
      - {series: 'lastword_sink_connected{connector="bad", task="0"}', values: 0x20}
      - {series: 'lastword_sink_lag{connector="bad", task="0"}', values: 60000x20}
      - {series: 'lastword_sink_lag{connector="bad", task="1"}', values: 60000x20}
      - {series: 'lastword_sink_lag{connector="loading", task="0"}', values: 1000000-50000x20}
      - {series: 'lastword_sink_blocked_partitions{connector="bad", task="0"}', values: 2x20}
      - {series: 'lastword_sink_blocked_partitions{connector="loading", task="0"}', values: 0x15 1x4}
      - {series: 'lastword_sink_seconds_before_gap{connector="bad", task="0"}', values: 1200-60x20}
      - {series: 'lastword_sink_seconds_before_gap{connector="loading", task="0"}', values: 77760x20}
      - {series: 'lastword_sink_seconds_before_gap{connector="unlimited", task="0"}', values: -1x20}
    alert_rule_test:
      - eval_time: 20m
        alertname: LastwordDisconnected
        exp_alerts:
          - exp_labels: {connector: bad, task: 0, severity: critical}
            exp_annotations: {summary: bad cannot reach a server.}
      - eval_time: 20m
        alertname: LastwordSinkBehind
        exp_alerts:
          - exp_labels: {connector: bad, severity: warning}
            exp_annotations: {summary: bad is 120k offsets behind its topics.}
      - eval_time: 20m
        alertname: LastwordSinkBlocked
        exp_alerts:
          - exp_labels: {connector: bad, task: 0, severity: warning}
            exp_annotations: {summary: "bad waits on a constraint, which the worker's log names."}
      - eval_time: 20m
        alertname: LastwordGapNear
        exp_alerts:
          - exp_labels: {connector: bad, task: 0, severity: critical}
            exp_annotations: {summary: bad has 0s to catch up before it may miss deletes.}

  - name: counts that rose, that began above zero, and that are old
    interval: 1m
    input_series:
      - {series: 'kafka_connect_connector_class{connector="bad", class="lastword.sink.KvSinkConnector"}', values: 1x30}
      - {series: 'kafka_connect_dead_letters_total{connector="bad", task="0"}', values: 0x25 1x4}
      - {series: 'kafka_connect_dead_letters_total{connector="bad", task="1"}', values: _x25 3x5}
      - {series: 'kafka_connect_dead_letters_total{connector="bad", task="2"}', values: 7x30}
      - {series: 'kafka_connect_dead_letters_total{connector="foreign", task="0"}', values: 0+1x30}
      - {series: 'lastword_sink_gaps_total{connector="bad", task="0"}', values: 0x25 1x4}
      - {series: 'lastword_sink_gaps_total{connector="bad", task="1"}', values: _x25 1x5}
      - {series: 'lastword_sink_gaps_total{connector="bad", task="2"}', values: 1x30}
    alert_rule_test:
      - eval_time: 30m
        alertname: LastwordDeadLetters
        exp_alerts:
          - exp_labels: {connector: bad, task: 0, severity: warning}
            exp_annotations: &dead {summary: "bad has set records aside, so its tables lack them."}
          - exp_labels: {connector: bad, task: 1, severity: warning}
            exp_annotations: *dead
      - eval_time: 30m
        alertname: LastwordGap
        exp_alerts:
          - exp_labels: {connector: bad, task: 0, severity: warning}
            exp_annotations: &gap {summary: bad may have missed deletes.}
          - exp_labels: {connector: bad, task: 1, severity: warning}
            exp_annotations: *gap

  - name: caches
    interval: 1m
    input_series:
      - {series: 'lastword_cache_ready{topic="bad"}', values: 1 0x14}
      - {series: 'lastword_cache_ready{topic="loading"}', values: 0x8 1x6}
    alert_rule_test:
      - eval_time: 15m
        alertname: LastwordCacheNotReady
        exp_alerts:
          - exp_labels: {topic: bad, severity: warning}
            exp_annotations: {summary: A cache of bad is not up to date.}

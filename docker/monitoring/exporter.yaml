# Rules for Prometheus's JMX exporter, in a worker or in an application with a cache or a partitioner.
# The first rule that matches counts. JMX puts quotes around a name that has unusual characters.
includeObjectNames:
  - "lastword:*"
  - "kafka.connect:type=connector-metrics,*"
  - "kafka.connect:type=connector-task-metrics,*"
  - "kafka.connect:type=task-error-metrics,*"
rules:
  - pattern: 'lastword<type=source, connector="?(.+?)"?, table="?(.+?)"?><>Phase: (\w+)'
    name: lastword_table_phase
    type: GAUGE
    value: 1
    labels: {connector: $1, table: $2, phase: $3}
  - pattern: 'lastword<type=source, connector="?(.+?)"?, table="?(.+?)"?><>(records|tombstones|resyncs):'
    attrNameSnakeCase: true
    name: lastword_table_$3_total
    type: COUNTER
    labels: {connector: $1, table: $2}
  - pattern: 'lastword<type=source, connector="?(.+?)"?, table="?(.+?)"?><>(\w+):'
    attrNameSnakeCase: true
    name: lastword_table_$3
    type: GAUGE
    labels: {connector: $1, table: $2}

  - pattern: 'lastword<type=source, connector="?(.+?)"?><>Retries:'
    name: lastword_source_retries_total
    type: COUNTER
    labels: {connector: $1}
  - pattern: 'lastword<type=source, connector="?(.+?)"?><>(\w+):'
    attrNameSnakeCase: true
    name: lastword_source_$2
    type: GAUGE
    labels: {connector: $1}

  - pattern: 'lastword<type=sink, connector="?(.+?)"?, task=(\d+)><>(records\w*|rows_\w+|commits|commit_millis|retries|dead_letters|gaps|sweeps):'
    attrNameSnakeCase: true
    name: lastword_sink_$3_total
    type: COUNTER
    labels: {connector: $1, task: $2}
  - pattern: 'lastword<type=sink, connector="?(.+?)"?, task=(\d+)><>(\w+):'
    attrNameSnakeCase: true
    name: lastword_sink_$3
    type: GAUGE
    labels: {connector: $1, task: $2}

  - pattern: 'lastword<type=cache, topic=(.+), id=(\d+)><>State: (\w+)'
    name: lastword_cache_state
    type: GAUGE
    value: 1
    labels: {topic: $1, id: $2, state: $3}
  - pattern: 'lastword<type=cache, topic=(.+), id=(\d+)><>(records|tombstones|rebuilds|retries|snapshots|listener_failures|unreadable):'
    attrNameSnakeCase: true
    name: lastword_cache_$3_total
    type: COUNTER
    labels: {topic: $1, id: $2}
  - pattern: 'lastword<type=cache, topic=(.+), id=(\d+)><>(?!problem)(\w+):'
    attrNameSnakeCase: true
    name: lastword_cache_$3
    type: GAUGE
    labels: {topic: $1, id: $2}

  # Prometheus has a label "instance" of its own.
  - pattern: 'lastword<type=partitioner, client-id="?(.+?)"?(?:, instance=(\d+))?, key=(.+)-(\d+)><>RecordsPerPartition:'
    name: lastword_partitioner_records_total
    type: COUNTER
    labels: {client_id: $1, producer: $2, topic: $3, partition: $4}
  - pattern: 'lastword<type=partitioner, client-id="?(.+?)"?(?:, instance=(\d+))?><>(pin_\w+):'
    attrNameSnakeCase: true
    name: lastword_partitioner_$3_total
    type: COUNTER
    labels: {client_id: $1, producer: $2}
  - pattern: 'lastword<type=partitioner, client-id="?(.+?)"?(?:, instance=(\d+))?><>PinnedKeys:'
    name: lastword_partitioner_pinned_keys
    type: GAUGE
    labels: {client_id: $1, producer: $2}

  # What only Connect knows: that a task has failed, and the records that a converter or transform refused.
  - pattern: 'kafka.connect<type=connector-metrics, connector="?(.+?)"?><>connector-class: (.+)'
    name: kafka_connect_connector_class
    type: GAUGE
    value: 1
    labels: {connector: $1, class: $2}
  - pattern: 'kafka.connect<type=connector-task-metrics, connector="?(.+?)"?, task=(\d+)><>status: (\w+)'
    name: kafka_connect_task_status
    type: GAUGE
    value: 1
    labels: {connector: $1, task: $2, status: $3}
  - pattern: 'kafka.connect<type=task-error-metrics, connector="?(.+?)"?, task=(\d+)><>deadletterqueue-produce-requests:'
    name: kafka_connect_dead_letters_total
    type: COUNTER
    labels: {connector: $1, task: $2}

# A Connect cluster and a mirror, beside the Strimzi Kafka cluster "my-cluster". docs/docker.md has the steps.
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata:
  name: lastword
  annotations:
    strimzi.io/use-connector-resources: "true"
spec:
  image: YOUR_REGISTRY/lastword-strimzi
  replicas: 2
  bootstrapServers: &kafka my-cluster-kafka-bootstrap:9092
  groupId: lastword
  configStorageTopic: lastword-connect-config
  offsetStorageTopic: lastword-connect-offset
  statusStorageTopic: lastword-connect-status
  config:
    config.storage.replication.factor: -1
    offset.storage.replication.factor: -1
    status.storage.replication.factor: -1
    exactly.once.source.support: enabled
    offset.flush.interval.ms: 5000
    config.providers: env
    config.providers.env.class: org.apache.kafka.common.config.provider.EnvVarConfigProvider
    config.providers.env.param.allowlist.pattern: LASTWORD_.*
  # A sweep keeps a topic's keys in files, and Strimzi's /tmp holds only a few MiB.
  jvmOptions:
    javaSystemProperties:
      - name: java.io.tmpdir
        value: /mnt/sweeps
  metricsConfig:
    type: jmxPrometheusExporter
    valueFrom:
      configMapKeyRef: {name: lastword-metrics, key: exporter.yaml}
  template:
    connectContainer:
      env:
        - name: LASTWORD_KAFKA
          value: *kafka
        - name: LASTWORD_FROM
          valueFrom:
            secretKeyRef: {name: lastword-databases, key: from}
        - name: LASTWORD_TO
          valueFrom:
            secretKeyRef: {name: lastword-databases, key: to}
      volumeMounts:
        - name: sweeps
          mountPath: /mnt/sweeps
    pod:
      volumes:
        - name: sweeps
          emptyDir: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: shop
  labels:
    strimzi.io/cluster: lastword
spec:
  class: lastword.source.CdcSourceConnector
  config:
    connection.url: ${env:LASTWORD_FROM}
    tables: public.*
    kafka.bootstrap.servers: ${env:LASTWORD_KAFKA}
    exactly.once.support: required
    key.converter: org.apache.kafka.connect.converters.ByteArrayConverter
    value.converter: org.apache.kafka.connect.converters.ByteArrayConverter
    producer.override.batch.size: 262144
    producer.override.linger.ms: 5
    producer.override.compression.type: lz4
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: copy
  labels:
    strimzi.io/cluster: lastword
spec:
  class: lastword.sink.KvSinkConnector
  config:
    connection.url: ${env:LASTWORD_TO}
    topics.regex: shop\.public\..*
    kafka.bootstrap.servers: ${env:LASTWORD_KAFKA}
    key.converter: org.apache.kafka.connect.converters.ByteArrayConverter
    value.converter: org.apache.kafka.connect.converters.ByteArrayConverter
    consumer.override.isolation.level: read_committed
    consumer.override.max.poll.records: 10000
    consumer.override.max.partition.fetch.bytes: 8388608
    consumer.override.metadata.max.age.ms: 5000

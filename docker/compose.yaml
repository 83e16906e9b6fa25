# shop's tables, mirrored through Kafka into copy. For trying lastword: the password is public and nothing is encrypted.
x-checks: &checks
  interval: 5s
  timeout: 20s
  retries: 30

services:
  kafka:
    image: apache/kafka:4.4.0
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,DOCKER://:19092,CONTROLLER://:19093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,DOCKER://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,DOCKER:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: DOCKER
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:19093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      # A topic that a client made by asking for it would not be compacted.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      <<: *checks
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]

  shop:
    image: postgres:18
    command: [postgres, -c, wal_level=logical]
    ports: ["127.0.0.1:5433:5432"]
    environment: {POSTGRES_DB: shop, POSTGRES_PASSWORD: lastword}
    volumes:
      - shop:/var/lib/postgresql
      - ../cli/src/main/resources/lastword/cli/embedded/sample.sql:/docker-entrypoint-initdb.d/sample.sql:ro
    healthcheck: &postgres-is-ready
      <<: *checks
      # Over TCP, since the server that runs the first scripts answers on its socket only.
      test: [CMD, pg_isready, -h, 127.0.0.1]

  copy:
    image: postgres:18
    ports: ["127.0.0.1:5434:5432"]
    environment: {POSTGRES_DB: copy, POSTGRES_PASSWORD: lastword}
    volumes: ["copy:/var/lib/postgresql"]
    healthcheck: *postgres-is-ready

  connect:
    build: .
    ports: ["127.0.0.1:8083:8083", "127.0.0.1:9404:9404"]
    environment:
      LASTWORD_KAFKA: kafka:19092
      LASTWORD_FROM: postgres://postgres:lastword@shop:5432/shop
      LASTWORD_TO: postgres://postgres:lastword@copy:5432/copy
    volumes: ["./worker.properties:/etc/lastword/worker.properties:ro"]
    depends_on:
      kafka: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, busybox, wget, -q, -O, /dev/null, "http://127.0.0.1:8083/health"]

  register:
    image: curlimages/curl:8.11.1
    entrypoint: [sh, /register.sh, "http://connect:8083", /connectors]
    volumes: ["./register.sh:/register.sh:ro", "./connectors:/connectors:ro"]
    depends_on:
      connect: {condition: service_healthy}
      shop: {condition: service_healthy}
      copy: {condition: service_healthy}

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment: {GF_AUTH_ANONYMOUS_ENABLED: "true"}
    volumes:
      - ./monitoring/grafana/datasources.yaml:/etc/grafana/provisioning/datasources/lastword.yaml:ro
      - ./monitoring/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/lastword.yaml:ro
      - ./monitoring/dashboard.json:/etc/grafana/dashboards/lastword.json:ro

volumes:
  kafka:
  shop:
  copy:

# A Connect worker with both plugins, the lastword command and Prometheus's JMX exporter.
#   mvn -DskipTests -Dquick package -pl docker -am && docker build -t lastword docker
ARG KAFKA_IMAGE=apache/kafka:4.4.0
FROM ${KAFKA_IMAGE}

COPY target/image /opt/lastword
ENV PATH=/opt/lastword/bin:$PATH
EXPOSE 8083 9404

# The base image turns no variable into a worker's setting, so mount /etc/lastword/worker.properties.
# The agent is not in ENV, where each of Kafka's tools would load it and find its port taken.
CMD ["sh", "-c", "KAFKA_OPTS=\"$KAFKA_OPTS -javaagent:/opt/lastword/monitoring/exporter.jar=9404:/opt/lastword/monitoring/exporter.yaml\" exec /opt/kafka/bin/connect-distributed.sh /etc/lastword/worker.properties"]

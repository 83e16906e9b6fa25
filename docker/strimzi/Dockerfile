# Strimzi starts a worker with scripts that only its own image has. From the docker folder:
#   docker build -f strimzi/Dockerfile --build-arg STRIMZI_IMAGE=… -t YOUR_REGISTRY/lastword-strimzi .
# STRIMZI_IMAGE is the image that your Kafka brokers' pods run.
ARG STRIMZI_IMAGE
FROM ${STRIMZI_IMAGE}
COPY target/image/plugins /opt/kafka/plugins

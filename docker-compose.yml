# Kafka, Redis, a worker and sample traffic on one machine. See docs/kafka.md.
#
#   (umask 077; echo "STREAMER_KEY=$(openssl rand -hex 32)" >> .env)
#   docker compose --profile monitoring up --build

x-streamer: &streamer
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://0.0.0.0:19092,HOST://0.0.0.0:9092,CONTROLLER://kafka:19093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:19093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 10s
      timeout: 20s
      retries: 12

  redis:
    image: redis:7.4
    restart: unless-stopped
    # A claim that Redis forgets in a crash would give its entity a second surrogate.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

  worker:
    <<: *streamer
    restart: unless-stopped
    stop_grace_period: 45s
    command: [worker]
    ports: ["127.0.0.1:9464:9464"]
    environment:
      STREAMER_KEY: ${STREAMER_KEY:?put STREAMER_KEY in .env, as docs/kafka.md shows}
      STREAMER_MODE: hybrid
      STREAMER_BROKERS: kafka:19092
      STREAMER_SOURCE: chat.raw
      STREAMER_TARGET: chat.clean
      STREAMER_VAULT: redis://redis:6379/0
      STREAMER_HTTP_HOST: 0.0.0.0
    depends_on:
      kafka: {condition: service_healthy}
      redis: {condition: service_healthy}

  producer:
    <<: *streamer
    entrypoint: [python, /opt/sample_producer.py]
    command: [--brokers, "kafka:19092", --topic, chat.raw]
    healthcheck: {disable: true}
    depends_on:
      kafka: {condition: service_healthy}

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/monitoring:/etc/prometheus:ro"]

  grafana:
    image: grafana/grafana:12.1.0
    profiles: [monitoring]
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/streamer.json
    volumes:
      - ./deploy/monitoring/dashboard.json:/etc/grafana/streamer.json:ro
      - ./deploy/monitoring/datasource.yml:/etc/grafana/provisioning/datasources/streamer.yml:ro

volumes:
  kafka:
  redis:

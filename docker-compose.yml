# One machine, with one broker and so no replica. docs/operating.md says how to make the three secrets.
name: mailland-webhooks

x-mlnd: &mlnd
  build: .
  env_file: [{ path: .env, required: false }]
  environment:
    KAFKA_BROKERS: kafka:19092
    DATABASE_URL: postgres://mlnd:${POSTGRES_PASSWORD:?set it in .env}@postgres/mlnd
    MLND_MASTER_KEY: ${MLND_MASTER_KEY:?set it in .env}
    MLND_JWT_SECRET: ${MLND_JWT_SECRET:?set it in .env}
    MLND_PUBLIC_URL: ${MLND_PUBLIC_URL:-http://127.0.0.1:${PORT:-8080}}
    MLND_ATTACHMENT_STORE: ${MLND_ATTACHMENT_STORE:-/attachments}
    HOST: 0.0.0.0
    PORT: 8080
    MLND_OPS_PORT: 9464
  init: true
  cap_drop: [ALL]

x-role: &role
  <<: *mlnd
  restart: unless-stopped
  # A dispatcher drains within MLND_ATTEMPT_TIMEOUT plus 10 s.
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }

services:
  kafka:
    image: apache/kafka:4.3.2
    restart: unless-stopped
    stop_grace_period: 60s
    ports: ['127.0.0.1:9092:9092']
    volumes: ['kafka:/var/lib/kafka/data']
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      # Kafka trusts replicas and never syncs by itself.
      KAFKA_LOG_FLUSH_INTERVAL_MS: 500
      KAFKA_LOG_FLUSH_SCHEDULER_INTERVAL_MS: 500
    healthcheck:
      test: /opt/kafka/bin/kafka-broker-api-versions.sh --bootstrap-server kafka:19092 >/dev/null
      interval: 20s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, --shared_buffers=512MB, --max_wal_size=2GB]
    shm_size: 256m
    volumes: ['postgres:/var/lib/postgresql/data']
    environment:
      POSTGRES_USER: mlnd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: pg_isready --host 127.0.0.1 --username mlnd
      interval: 5s
      start_period: 30s

  migrate:
    <<: *mlnd
    command: [migrate]
    healthcheck: { disable: true }
    depends_on:
      kafka: { condition: service_healthy }
      postgres: { condition: service_healthy }

  api:
    <<: *role
    command: [api]
    ports: ['127.0.0.1:${PORT:-8080}:8080']
    volumes: ['attachments:/attachments:ro']

  dispatcher:
    <<: *role
    command: [dispatcher]
    ulimits: { nofile: 65536 }

  projector:
    <<: *role
    command: [projector]

volumes:
  kafka:
  postgres:
  attachments:

# The three services, and a durable Redis for each store. See docs/running.md.

x-settings: &settings
  SCORELINE_ADMIN_TOKEN: ${SCORELINE_ADMIN_TOKEN:?set it to a long random secret}
  SCORELINE_WORKERS: ${SCORELINE_WORKERS:-}
  SCORELINE_SITE_NAME: ${SCORELINE_SITE_NAME:-}
  SCORELINE_CONTACT: ${SCORELINE_CONTACT:-}

x-service: &service
  restart: unless-stopped
  # Longer than a service takes to finish its requests.
  stop_grace_period: 35s
  logging:
    driver: local

x-often: &often
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 30s

x-redis: &redis
  <<: *service
  image: redis:7.2
  user: redis
  command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
  healthcheck:
    <<: *often
    test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]

services:
  gateway:
    <<: *service
    build:
      context: .
      dockerfile: services/gateway/Dockerfile
    environment:
      <<: *settings
      SCORELINE_TABLE_URL: http://table:8001
      SCORELINE_PREDICTIONS_URL: http://predictions:8002
      SCORELINE_TABLE_REDIS_URL: redis://table-redis:6379/0
      SCORELINE_PREDICTIONS_REDIS_URL: redis://predictions-redis:6379/0
      SCORELINE_PUBLIC_URL: ${SCORELINE_PUBLIC_URL:-}
      SCORELINE_TRUSTED_PROXIES: ${SCORELINE_TRUSTED_PROXIES:-}
      SCORELINE_MAX_SOCKETS: ${SCORELINE_MAX_SOCKETS:-}
      SCORELINE_MAX_SOCKETS_PER_ADDRESS: ${SCORELINE_MAX_SOCKETS_PER_ADDRESS:-}
    healthcheck:
      <<: *often
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
    ports:
      - ${SCORELINE_PUBLISH:-127.0.0.1:8000}:8000
    # Each WebSocket is an open file.
    ulimits:
      nofile: 65536
    networks: [default, table-store, predictions-store]
    depends_on: [table, predictions]

  table:
    <<: *service
    build:
      context: .
      dockerfile: services/table/Dockerfile
    environment:
      <<: *settings
      SCORELINE_TABLE_REDIS_URL: redis://table-redis:6379/0
      SCORELINE_PREDICTIONS_URL: http://predictions:8002
      SCORELINE_FOOTBALL_DATA_TOKEN: ${SCORELINE_FOOTBALL_DATA_TOKEN:-}
      SCORELINE_FOOTBALL_DATA_URL: ${SCORELINE_FOOTBALL_DATA_URL:-}
    healthcheck:
      <<: *often
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8001/readyz')"]
    networks: [default, table-store]
    depends_on: [table-redis]

  predictions:
    <<: *service
    build:
      context: .
      dockerfile: services/predictions/Dockerfile
    environment:
      <<: *settings
      SCORELINE_TABLE_URL: http://table:8001
      SCORELINE_PREDICTIONS_REDIS_URL: redis://predictions-redis:6379/0
      SCORELINE_PUBLIC_URL: ${SCORELINE_PUBLIC_URL:-}
      SCORELINE_PUSH_HOSTS: ${SCORELINE_PUSH_HOSTS:-}
      SCORELINE_SMTP_URL: ${SCORELINE_SMTP_URL:-}
      SCORELINE_MAIL_FROM: ${SCORELINE_MAIL_FROM:-}
    healthcheck:
      <<: *often
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8002/readyz')"]
    networks: [default, predictions-store]
    depends_on: [predictions-redis]

  table-redis:
    <<: *redis
    volumes: ["table-data:/data"]
    networks: [table-store]

  predictions-redis:
    <<: *redis
    volumes: ["predictions-data:/data"]
    networks: [predictions-store]

# Each Redis is reachable only by its own service, and by the gateway for its nudges.
networks:
  table-store:
    internal: true
  predictions-store:
    internal: true

volumes:
  table-data:
  predictions-data:

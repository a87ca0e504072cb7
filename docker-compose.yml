# Each role in a container of its own, on one PostgreSQL, Valkey and MinIO: docker compose up
# Passwords and the master key are made on the first start. Settings go in postern.env. See docs/cluster.md.
name: postern

x-service: &service
  restart: unless-stopped
  init: true
  depends_on: { secrets: { condition: service_completed_successfully } }

x-volumes:
  - &config ./infra/cluster:/srv/config:ro
  - &secrets secrets:/srv/secrets:ro
  - &keys keys:/srv/keys:ro

x-postern: &postern
  <<: *service
  build: { context: ., dockerfile: infra/Dockerfile }
  entrypoint: [sh, /srv/config/start.sh, postern]
  volumes: [*config, *secrets, *keys]
  stop_grace_period: 50s
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_started }
    minio: { condition: service_healthy }
  environment:
    DATABASE_HOSTS: postgres
    VALKEY_SCHEME: redis
    VALKEY_HOSTS: valkey
    MINIO_HOSTS: minio:9000
    POSTERN_LISTEN: 0.0.0.0
  env_file: [{ path: postern.env, required: false }]

services:
  secrets:
    image: debian:bookworm-slim
    entrypoint: [sh, /srv/config/start.sh, secrets]
    volumes: [*config, secrets:/srv/secrets, keys:/srv/keys]

  postgres:
    <<: *service
    image: postgres:18
    command: [postgres, -c, max_connections=300]
    environment: { POSTGRES_USER: postern, POSTGRES_PASSWORD_FILE: /srv/secrets/database }
    volumes: [*secrets, postgres:/var/lib/postgresql]
    healthcheck: { test: [CMD, pg_isready, --host=127.0.0.1], interval: 2s, retries: 60 }
  valkey:
    <<: *service
    image: valkey/valkey:9
    entrypoint: [sh, /srv/config/start.sh, valkey]
    volumes: [*config, *secrets, valkey:/srv/data]
  minio:
    <<: *service
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    entrypoint: [minio, server, /srv/data]
    environment:
      MINIO_ROOT_USER: postern
      MINIO_ROOT_PASSWORD_FILE: /srv/secrets/minio
      MINIO_BROWSER: 'off'
      MINIO_UPDATE: 'off'
      MINIO_CALLHOME_ENABLE: 'off'
    volumes: [*secrets, minio:/srv/data]
    healthcheck: { test: [CMD, mc, ready, local], interval: 2s, retries: 60 }

  inbound:
    <<: *postern
    command: [serve, inbound]
    ports: [127.0.0.1:2525:2525]
  submission:
    <<: *postern
    command: [serve, submission]
    ports: [127.0.0.1:2587:2587, 127.0.0.1:2465:2465]
  delivery:
    <<: *postern
    command: [serve, delivery]
  outbound:
    <<: *postern
    command: [serve, outbound]
  indexer:
    <<: *postern
    command: [serve, indexer]
    volumes: [*config, *secrets, *keys, index:/data]
  api:
    <<: *postern
    command: [serve, api]
    ports: [127.0.0.1:8080:8080]
  imap:
    <<: *postern
    command: [serve, imap]
    ports: [127.0.0.1:2143:2143, 127.0.0.1:2993:2993]
  upkeep:
    <<: *postern
    command: [serve, publish, housekeeping]

volumes:
  secrets:
  keys:
  postgres:
  valkey:
  minio:
  index:

# Three zones, a, b and c, each with one of everything: docker compose -f infra/cluster/compose.yml up
# docs/cluster.md explains it. `npm run chaos` runs this file's services as native processes.
name: postern-cluster

x-service: &service
  restart: unless-stopped
  init: true
  depends_on: { secrets: { condition: service_completed_successfully } }

x-volumes:
  - &config .:/srv/config:ro
  - &secrets secrets:/srv/secrets:ro
  - &keys keys:/srv/keys:ro

x-etcd: &etcd
  image: quay.io/coreos/etcd:v3.4.16
  restart: unless-stopped
  entrypoint: [etcd]
x-etcd-environment: &etcd-environment
  ETCD_DATA_DIR: /srv/data/etcd
  ETCD_LISTEN_CLIENT_URLS: http://0.0.0.0:2379
  ETCD_LISTEN_PEER_URLS: http://0.0.0.0:2380
  ETCD_INITIAL_CLUSTER: a=http://etcd-a:2380,b=http://etcd-b:2380,c=http://etcd-c:2380
  ETCD_ENABLE_V2: 'true' # patroni.yml says why.
  # A member that comes back from a partition does not unseat the leader.
  ETCD_PRE_VOTE: 'true'

x-shards: &shards
  SHARD_DATABASES: shard1

x-postgres: &postgres
  <<: *service
  build: { context: ., dockerfile: patroni.Dockerfile }
  user: postgres
  entrypoint: [sh, /srv/config/start.sh, patroni]
  environment: *shards

x-valkey: &valkey
  <<: *service
  image: valkey/valkey:9
  entrypoint: [sh, /srv/config/start.sh, valkey]
x-valkey-environment: &valkey-environment # Addresses, since a Sentinel stalls on a name that has stopped resolving.
  VALKEYS: 172.29.0.11 172.29.0.12 172.29.0.13
  SENTINELS: sentinel-a sentinel-b sentinel-c

x-sentinel: &sentinel
  <<: *valkey
  entrypoint: [sh, /srv/config/start.sh, sentinel]
  environment: *valkey-environment

x-minio: &minio
  <<: *service
  image: minio/minio:RELEASE.2025-01-20T14-49-07Z
  entrypoint: [minio, server]
  command: [http://minio-a:9000/srv/data, http://minio-b:9000/srv/data, http://minio-c:9000/srv/data]
  environment:
    MINIO_ROOT_USER: postern
    MINIO_ROOT_PASSWORD_FILE: /srv/secrets/minio
    # By default a node waits ten minutes for a peer that has vanished.
    MINIO_CONN_USER_TIMEOUT: 3s
    MINIO_BROWSER: 'off'
    MINIO_UPDATE: 'off'
    MINIO_CALLHOME_ENABLE: 'off'

x-postern: &postern
  <<: *service
  build: { context: ../.., dockerfile: infra/Dockerfile }
  entrypoint: [sh, /srv/config/start.sh, postern]
  volumes: [*config, *secrets, *keys]
  stop_grace_period: 50s
  environment:
    <<: *shards
    DATABASE_HOSTS: postgres-a,postgres-b,postgres-c
    VALKEY_SCHEME: redis+sentinel
    VALKEY_HOSTS: sentinel-a,sentinel-b,sentinel-c/postern
    MINIO_HOSTS: minio-a:9000,minio-b:9000,minio-c:9000
    POSTERN_LISTEN: 0.0.0.0
    POSTERN_METRICS_CLIENTS: 172.29.0.0/24
  env_file: [{ path: postern.env, required: false }]

services:
  secrets:
    image: debian:bookworm-slim
    entrypoint: [sh, /srv/config/start.sh, secrets]
    volumes: [*config, secrets:/srv/secrets, keys:/srv/keys]

  # For commands: docker compose -f infra/cluster/compose.yml run --rm operator user add ann@example.test
  operator:
    <<: *postern
    restart: 'no'
    profiles: [commands]

  etcd-a:
    <<: *etcd
    volumes: [etcd-a:/srv/data]
    environment:
      <<: *etcd-environment
      ETCD_NAME: a
      ETCD_ADVERTISE_CLIENT_URLS: http://etcd-a:2379
      ETCD_INITIAL_ADVERTISE_PEER_URLS: http://etcd-a:2380
  postgres-a:
    <<: *postgres
    hostname: postgres-a
    volumes: [*config, *secrets, postgres-a:/srv/data]
  valkey-a:
    <<: *valkey
    volumes: [*config, *secrets, valkey-a:/srv/data]
    environment: { <<: *valkey-environment, ADDRESS: 172.29.0.11 }
    networks: { default: { ipv4_address: 172.29.0.11 } }
  sentinel-a:
    <<: *sentinel
    volumes: [*config, *secrets, sentinel-a:/srv/data]
  minio-a:
    <<: *minio
    volumes: [*secrets, minio-a:/srv/data]
  edge-a:
    <<: *postern
    command: [serve, inbound, submission]
    ports: [127.0.0.1:2525:2525, 127.0.0.1:2587:2587, 127.0.0.1:2465:2465]
  worker-a:
    <<: *postern
    command: [serve, delivery, outbound, publish, housekeeping]
  reader-a:
    <<: *postern
    command: [serve, api, imap, indexer]
    volumes: [*config, *secrets, *keys, index-a:/data]
    ports: [127.0.0.1:8080:8080, 127.0.0.1:2143:2143, 127.0.0.1:2993:2993]

  etcd-b:
    <<: *etcd
    volumes: [etcd-b:/srv/data]
    environment:
      <<: *etcd-environment
      ETCD_NAME: b
      ETCD_ADVERTISE_CLIENT_URLS: http://etcd-b:2379
      ETCD_INITIAL_ADVERTISE_PEER_URLS: http://etcd-b:2380
  postgres-b:
    <<: *postgres
    hostname: postgres-b
    volumes: [*config, *secrets, postgres-b:/srv/data]
  valkey-b:
    <<: *valkey
    volumes: [*config, *secrets, valkey-b:/srv/data]
    environment: { <<: *valkey-environment, ADDRESS: 172.29.0.12 }
    networks: { default: { ipv4_address: 172.29.0.12 } }
  sentinel-b:
    <<: *sentinel
    volumes: [*config, *secrets, sentinel-b:/srv/data]
  minio-b:
    <<: *minio
    volumes: [*secrets, minio-b:/srv/data]
  edge-b:
    <<: *postern
    command: [serve, inbound, submission]
    ports: [127.0.0.2:2525:2525, 127.0.0.2:2587:2587, 127.0.0.2:2465:2465]
  worker-b:
    <<: *postern
    command: [serve, delivery, outbound, publish, housekeeping]
  reader-b:
    <<: *postern
    command: [serve, api, imap, indexer]
    volumes: [*config, *secrets, *keys, index-b:/data]
    ports: [127.0.0.2:8080:8080, 127.0.0.2:2143:2143, 127.0.0.2:2993:2993]

  etcd-c:
    <<: *etcd
    volumes: [etcd-c:/srv/data]
    environment:
      <<: *etcd-environment
      ETCD_NAME: c
      ETCD_ADVERTISE_CLIENT_URLS: http://etcd-c:2379
      ETCD_INITIAL_ADVERTISE_PEER_URLS: http://etcd-c:2380
  postgres-c:
    <<: *postgres
    hostname: postgres-c
    volumes: [*config, *secrets, postgres-c:/srv/data]
  valkey-c:
    <<: *valkey
    volumes: [*config, *secrets, valkey-c:/srv/data]
    environment: { <<: *valkey-environment, ADDRESS: 172.29.0.13 }
    networks: { default: { ipv4_address: 172.29.0.13 } }
  sentinel-c:
    <<: *sentinel
    volumes: [*config, *secrets, sentinel-c:/srv/data]
  minio-c:
    <<: *minio
    volumes: [*secrets, minio-c:/srv/data]
  edge-c:
    <<: *postern
    command: [serve, inbound, submission]
    ports: [127.0.0.3:2525:2525, 127.0.0.3:2587:2587, 127.0.0.3:2465:2465]
  worker-c:
    <<: *postern
    command: [serve, delivery, outbound, publish, housekeeping]
  reader-c:
    <<: *postern
    command: [serve, api, imap, indexer]
    volumes: [*config, *secrets, *keys, index-c:/data]
    ports: [127.0.0.3:8080:8080, 127.0.0.3:2143:2143, 127.0.0.3:2993:2993]

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.0.0/24, gateway: 172.29.0.1, ip_range: 172.29.0.128/25 }]

volumes:
  secrets:
  keys:
  etcd-a:
  postgres-a:
  valkey-a:
  sentinel-a:
  minio-a:
  index-a:
  etcd-b:
  postgres-b:
  valkey-b:
  sentinel-b:
  minio-b:
  index-b:
  etcd-c:
  postgres-c:
  valkey-c:
  sentinel-c:
  minio-c:
  index-c:

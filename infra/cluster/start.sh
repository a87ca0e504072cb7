#!/bin/sh
# start.sh PROGRAM [ARGUMENT…]   Starts one container's program with the secrets that were made on the first start.
set -eu
program=$1
shift

secret() { cat "/srv/secrets/$1"; }

make_secret() {
  [ ! -s "$1" ] || return 0
  od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$1.new"
  mv "$1.new" "$1"
  sync "$1" "${1%/*}"
}

# The Valkey primary that a Sentinel knows of. On the first start, none does.
valkey_primary() {
  for sentinel in $SENTINELS; do
    REDISCLI_AUTH=$(secret valkey) timeout 1 valkey-cli -h "$sentinel" -p 26379 \
      sentinel get-master-addr-by-name postern 2>/dev/null | grep -xF "$(echo "$VALKEYS" | tr ' ' '\n')" && return
  done
  echo "${VALKEYS%% *}"
}

case $program in
secrets)
  for name in database superuser replication valkey minio; do make_secret "/srv/secrets/$name"; done
  make_secret /srv/keys/master.key
  ;;

postern)
  database="postgres://postern:$(secret database)@$DATABASE_HOSTS"
  export POSTERN_DATABASE_URL="$database/postern"
  for shard in ${SHARD_DATABASES:-}; do export POSTERN_SHARD_URLS="${POSTERN_SHARD_URLS:-} $database/$shard"; done
  export POSTERN_REDIS_URL="$VALKEY_SCHEME://:$(secret valkey)@$VALKEY_HOSTS"
  export POSTERN_S3_URL="http://postern:$(secret minio)@$MINIO_HOSTS/postern"
  export POSTERN_MASTER_KEY_FILE=/srv/keys/master.key
  exec postern "$@"
  ;;

patroni)
  export PATRONI_NAME="$(uname -n)"
  export PATRONI_RESTAPI_CONNECT_ADDRESS="$PATRONI_NAME:8008" PATRONI_POSTGRESQL_CONNECT_ADDRESS="$PATRONI_NAME:5432"
  export PATRONI_SUPERUSER_USERNAME=postgres PATRONI_SUPERUSER_PASSWORD="$(secret superuser)"
  export PATRONI_REPLICATION_USERNAME=replicator PATRONI_REPLICATION_PASSWORD="$(secret replication)"
  export PATRONI_RESTAPI_USERNAME=patroni PATRONI_RESTAPI_PASSWORD="$(secret superuser)"
  exec patroni /srv/config/patroni.yml
  ;;

# Patroni calls this once, with the new cluster's connection string.
databases)
  {
    echo "create role postern login password '$(secret database)';"
    for name in postern ${SHARD_DATABASES:-}; do echo "create database $name owner postern;"; done
  } | psql --set ON_ERROR_STOP=1 "$1"
  ;;

valkey)
  cat >/srv/data/valkey.conf <<CONF
dir /srv/data
appendonly yes
save ""
maxmemory-policy noeviction
repl-diskless-sync-delay 0
requirepass $(secret valkey)
masterauth $(secret valkey)
CONF
  if [ -n "${SENTINELS:-}" ]; then
    primary=$(valkey_primary)
    [ "$primary" = "$ADDRESS" ] || echo "replicaof $primary 6379" >>/srv/data/valkey.conf
  fi
  exec valkey-server /srv/data/valkey.conf
  ;;

# A Sentinel keeps its votes in its configuration, so that is written only once.
sentinel)
  if [ ! -s /srv/data/sentinel.conf ]; then
    primary=$(valkey_primary)
    cat >/srv/data/sentinel.conf <<CONF
dir /srv/data
requirepass $(secret valkey)
sentinel monitor postern $primary 6379 2
sentinel auth-pass postern $(secret valkey)
sentinel down-after-milliseconds postern 3000
sentinel failover-timeout postern 4000
$(for valkey in $VALKEYS; do [ "$valkey" = "$primary" ] || echo "sentinel known-replica postern $valkey 6379"; done)
CONF
  fi
  exec valkey-server /srv/data/sentinel.conf --sentinel
  ;;

*)
  echo "start.sh does not know $program." >&2
  exit 2
  ;;
esac

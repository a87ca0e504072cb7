# The same on every node. start.sh adds the node's name and the passwords.
scope: postern
restapi:
  listen: 0.0.0.0:8008
# Not `etcd3`, with which Patroni 3.0 overwrites the leader key without comparing it. A primary that comes back from a
# partition then takes the key from its successor, and the commits that the successor confirmed are lost.
etcd:
  hosts: [etcd-a:2379, etcd-b:2379, etcd-c:2379]

bootstrap:
  initdb: [{ encoding: UTF8 }, { locale: C }, data-checksums]
  post_bootstrap: sh /srv/config/start.sh databases
  dcs:
    # Only the standby that confirmed every commit may be promoted, and without one no commit is confirmed.
    synchronous_mode: true
    synchronous_mode_strict: true
    # ttl - loop_wait must stay above the 7 s for which a Postern node trusts a primary that has gone silent.
    ttl: 10
    loop_wait: 2
    retry_timeout: 4
    primary_start_timeout: 10
    postgresql:
      use_pg_rewind: true
      parameters:
        max_connections: 400
        wal_keep_size: 512MB

postgresql:
  listen: 0.0.0.0:5432
  data_dir: /srv/data/postgres
  pgpass: /srv/data/pgpass
  remove_data_directory_on_rewind_failure: true
  remove_data_directory_on_diverged_timelines: true
  basebackup: [{ checkpoint: fast }]
  pg_hba:
    - host all all all scram-sha-256
    - host replication replicator all scram-sha-256
  parameters:
    unix_socket_directories: ''
    # A silent standby holds up every commit until it is given up.
    wal_sender_timeout: 5s
    wal_receiver_timeout: 5s
    wal_receiver_status_interval: 1s
    wal_retrieve_retry_interval: 1s

# Prometheus alert rules. Every node serves /metrics on its HTTP port; scrape them as the job "postern".
# Each worker reports the queues of the whole cluster, so those gauges are taken with max.
groups:
  - name: postern
    rules:
      - alert: PosternNodeDown
        expr: up{job="postern"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} does not answer.'
      - alert: PosternNoDeliveryWorker
        expr: absent(postern_queue_messages >= 0)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No delivery worker can read the queue. The workers are down, or the database has no confirmed primary.
      - alert: PosternDeferringMail
        expr: sum(rate(postern_inbound_refused_total{status="4.3.0"}[1m])) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Senders are told 451 for longer than a failover takes. A store is down, full or without a quorum.
      - alert: PosternSlowToAccept
        expr: histogram_quantile(0.99, sum by (le) (rate(postern_inbound_accept_seconds_bucket[5m]))) > 2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One message in a hundred waits over 2 s for its 250.
      - alert: PosternDeliveryBehind
        expr: max(postern_queue_oldest_due_seconds) > 120
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Accepted mail has waited {{ $value | humanizeDuration }} for its mailbox.
      - alert: PosternMailParked
        expr: max(postern_queue_parked_messages) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} messages wait for the operator. See `postern queue list --state parked`.'
      - alert: PosternSendingBehind
        expr: max(postern_outbox_oldest_due_seconds) > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Outgoing mail has been due for {{ $value | humanizeDuration }}. See `postern queue top`.
      - alert: PosternShardDown
        expr: max by (shard) (postern_shard_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No node reaches shard {{ $labels.shard }}. Its users cannot read, and their mail waits in the queue.

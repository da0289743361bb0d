# What to do about each is in docs/operating.md. The rules assume one installation for each Prometheus.
groups:
  - name: mailland-webhooks
    rules:
      - alert: MlndNoDispatcher
        expr: absent(mlnd_consumer_lag_records{group="sender"})
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No dispatcher is running and reaching Kafka, so nothing is delivered

      - alert: MlndDeliveriesLate
        expr: max by (topic) (mlnd_oldest_waiting_seconds) > 120
        for: 3m
        labels: { severity: page }
        annotations:
          summary: The oldest record in {{ $labels.topic }} has been due for {{ $value | humanizeDuration }}

      - alert: MlndOwnFaults
        expr: sum(increase(mlnd_own_faults_total[2m])) > 0
        for: 3m
        labels: { severity: page }
        annotations:
          summary: Attempts are held back by a missing master key or a lack of file descriptors

      - alert: MlndManyPauses
        expr: sum(increase(mlnd_webhook_pauses_total[15m])) > 20
        labels: { severity: page }
        annotations:
          summary: About {{ $value | printf "%.0f" }} webhooks paused in 15 minutes, which points to our own network

      - alert: MlndMostAttemptsFail
        expr: >-
          sum(rate(mlnd_attempts_total{outcome=~"retrying|failed"}[5m])) > 1 and
          sum(rate(mlnd_attempts_total{outcome=~"retrying|failed"}[5m]))
          > sum(rate(mlnd_attempts_total{outcome="delivered"}[5m]))
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: More attempts fail than succeed

      - alert: MlndDeadLetters
        expr: sum(increase(mlnd_events_total{result="invalid"}[15m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: A producer publishes invalid events, which are not delivered

      - alert: MlndNoProjector
        expr: absent(mlnd_projector_active == 1)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No projector is active, so history and recoveries stand still

      - alert: MlndHistoryBehind
        expr: max by (topic) (mlnd_projector_lag_records) > 100000
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: Postgres is {{ $value | humanize }} records behind {{ $labels.topic }}

      - alert: MlndNoApi
        expr: absent(process_start_time_seconds{role="api"})
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No API is running

      - alert: MlndApiErrors
        expr: sum(rate(mlnd_api_requests_total{status=~"5.."}[5m])) / sum(rate(mlnd_api_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: page }
        annotations:
          summary: The API answers {{ $value | humanizePercentage }} of requests with a server error

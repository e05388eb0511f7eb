groups:
  - name: stride
    rules:
      - alert: StrideDown
        expr: absent(up{job="stride"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica answers.

      - alert: StrideMiscompiles
        expr: sum(increase(stride_miscompilations_total[15m])) > 0
        labels: { severity: critical }
        annotations:
          summary: Validation caught a pass that changes what code does.

      - alert: StrideFaults
        expr: sum(increase(stride_compilations_total{outcome="fault"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Requests end in 500. The log names the pass.

      - alert: StrideRejects
        expr: >-
          sum(rate(stride_compilations_total{outcome="rejected"}[5m]))
          / sum(rate(stride_compilations_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of requests get 429 or 503. Add replicas, or raise the rate limit.

      - alert: StrideTimesOut
        expr: >-
          sum(rate(stride_compilations_total{outcome="timeout"}[5m]))
          / sum(rate(stride_compilations_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of requests miss their deadline.

      - alert: StrideQueues
        expr: histogram_quantile(0.9, sum by (le) (rate(stride_queue_seconds_bucket[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A tenth of requests wait over a second for a worker. Add replicas.

      - alert: StrideMemoryIsTaken
        expr: avg_over_time(stride_memory_in_flight_bytes[5m]) / stride_memory_capacity_bytes > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Requests hold over 80% of their memory. Give the replicas more.

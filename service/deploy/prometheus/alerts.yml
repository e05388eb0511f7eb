# Under discovery by annotations all pods of a cluster share one job, so no rule relies on its name.
# The job and the namespace tell installations apart, so that a healthy one hides no other.
groups:
  - name: stride
    rules:
      - alert: StrideDown
        # A failed scrape ends a replica's series at once. The last line is for a service that
        # Prometheus has not seen in a day, or ever.
        expr: >-
          group by (job, namespace) (last_over_time(stride_build_info[1d]))
          unless group by (job, namespace) (stride_build_info)
          or absent_over_time(stride_build_info[1d])
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica answers.

      - alert: StrideMiscompiles
        expr: sum by (job, namespace) (increase(stride_miscompilations_total[15m])) > 0
        labels: { severity: critical }
        annotations:
          summary: Validation caught a pass that changes what code does.

      - alert: StrideFaults
        expr: >-
          sum by (job, namespace) (increase(stride_compilations_total{outcome="fault"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Requests end in 500. The log names the pass.

      - alert: StrideLacksSolver
        expr: >-
          sum by (job, namespace) (rate(stride_solver_scripts_total{outcome=~"crashed|unavailable"}[5m]))
          / sum by (job, namespace) (rate(stride_solver_scripts_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of scripts find no solver or crash it, so verdicts lack proofs.

      - alert: StrideRejects
        expr: >-
          sum by (job, namespace) (rate(stride_compilations_total{outcome="rejected"}[5m]))
          / sum by (job, namespace) (rate(stride_compilations_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of requests get 429 or 503. Add replicas, or raise the rate limit.

      - alert: StrideTimesOut
        expr: >-
          sum by (job, namespace) (rate(stride_compilations_total{outcome="timeout"}[5m]))
          / sum by (job, namespace) (rate(stride_compilations_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of requests miss their deadline.

      - alert: StrideQueues
        expr: >-
          histogram_quantile(0.9,
          sum by (job, namespace, le) (rate(stride_queue_seconds_bucket[5m]))) > 1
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

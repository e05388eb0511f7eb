# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a healthy replica raises nothing, even beside one that is down
    interval: 1m
    input_series:
      - { series: 'stride_build_info{job="stride",instance="a"}', values: 1x20 }
      - { series: 'stride_build_info{job="stride",instance="b"}', values: 1x5 stale }
      - { series: 'stride_compilations_total{outcome="ok"}', values: 0+100x20 }
      - { series: 'stride_compilations_total{outcome="timeout"}', values: 0+1x20 }
      - { series: 'stride_compilations_total{outcome="rejected"}', values: 0+1x20 }
      - { series: 'stride_compilations_total{outcome="fault"}', values: 3x20 }
      - { series: stride_miscompilations_total, values: 0x20 }
      - { series: 'stride_solver_scripts_total{outcome="ok"}', values: 0+100x20 }
      - { series: 'stride_solver_scripts_total{outcome="unavailable"}', values: 0+1x20 }
      - { series: 'stride_queue_seconds_bucket{le="0.1"}', values: 0+100x20 }
      - { series: 'stride_queue_seconds_bucket{le="+Inf"}', values: 0+102x20 }
      - { series: stride_memory_in_flight_bytes, values: 50x20 }
      - { series: stride_memory_capacity_bytes, values: 100x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

  - name: each kind of trouble raises its alert
    interval: 1m
    input_series:
      - { series: 'stride_build_info{job="stride",instance="a"}', values: 1x5 stale }
      - { series: 'stride_compilations_total{outcome="ok"}', values: 0+100x20 }
      - { series: 'stride_compilations_total{outcome="timeout"}', values: 0+10x20 }
      - { series: 'stride_compilations_total{outcome="rejected"}', values: 0+10x20 }
      - { series: 'stride_compilations_total{outcome="fault"}', values: 0x15 1x4 }
      - { series: stride_miscompilations_total, values: 0x15 1x4 }
      - { series: 'stride_solver_scripts_total{outcome="unavailable"}', values: 0+10x20 }
      - { series: 'stride_queue_seconds_bucket{le="1"}', values: 0+50x20 }
      - { series: 'stride_queue_seconds_bucket{le="5"}', values: 0+100x20 }
      - { series: 'stride_queue_seconds_bucket{le="+Inf"}', values: 0+100x20 }
      - { series: stride_memory_in_flight_bytes, values: 90x20 }
      - { series: stride_memory_capacity_bytes, values: 100x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="StrideDown"}', value: 1 }
          - { labels: '{alertname="StrideMiscompiles"}', value: 1 }
          - { labels: '{alertname="StrideFaults"}', value: 1 }
          - { labels: '{alertname="StrideLacksSolver"}', value: 1 }
          - { labels: '{alertname="StrideRejects"}', value: 1 }
          - { labels: '{alertname="StrideTimesOut"}', value: 1 }
          - { labels: '{alertname="StrideQueues"}', value: 1 }
          - { labels: '{alertname="StrideMemoryIsTaken"}', value: 1 }

  - name: pods that were found by their annotations are up, also after they have been replaced
    interval: 1m
    input_series:
      - series: stride_build_info{job="pods",namespace="ci",instance="a",version="1"}
        values: 1x5 stale
      - series: stride_build_info{job="pods",namespace="ci",instance="b",version="2"}
        values: _x5 1x15
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

  - name: a healthy installation hides neither the end nor the refusals of another
    interval: 1m
    input_series:
      - { series: 'stride_build_info{job="pods",namespace="healthy"}', values: 1x20 }
      - { series: 'stride_build_info{job="pods",namespace="busy"}', values: 1x20 }
      - { series: 'stride_build_info{job="pods",namespace="gone"}', values: 1x16 stale }
      - { series: 'stride_build_info{job="stride"}', values: 1x16 stale }
      - series: stride_compilations_total{job="pods",namespace="healthy",outcome="ok"}
        values: 0+1000x20
      - series: stride_compilations_total{job="pods",namespace="busy",outcome="rejected"}
        values: 0+10x20
    promql_expr_test:
      - expr: count by (alertname, job, namespace) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="StrideDown",job="pods",namespace="gone"}', value: 1 }
          - { labels: '{alertname="StrideDown",job="stride"}', value: 1 }
          - { labels: '{alertname="StrideRejects",job="pods",namespace="busy"}', value: 1 }

  - name: a service that was never scraped is down, though other pods of its job are up
    interval: 1m
    input_series:
      - { series: 'up{job="pods",instance="other"}', values: 1x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="StrideDown"}', value: 1 }]

  - name: clients that hang up raise nothing
    interval: 1m
    input_series:
      - { series: stride_build_info, values: 1x20 }
      - { series: 'stride_compilations_total{outcome="ok"}', values: 0+10x20 }
      - { series: 'stride_compilations_total{outcome="cancelled"}', values: 0+100x20 }
      - { series: 'stride_compilations_total{outcome="timeout"}', values: 0+1x20 }
      - { series: 'stride_compilations_total{outcome="rejected"}', values: 0+1x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 20m, exp_samples: [] }

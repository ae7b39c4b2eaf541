# promtool test rules records.test.yml. A series such as 0+600x10 grows by 600 a minute: 10 a second.
rule_files: [rules.yml]
evaluation_interval: 1m

tests:
  - name: syscalls per request weigh JVMs by their traffic, and an idle route has no ratio
    interval: 1m
    input_series:
      - {series: 'systally_request_syscalls_count{job="shop",instance="busy",method="GET",route="/a"}', values: 0+540x10}
      - {series: 'systally_request_syscalls_sum{job="shop",instance="busy",method="GET",route="/a"}', values: 0+5400x10}
      - {series: 'systally_request_syscalls_count{job="shop",instance="quiet",method="GET",route="/a"}', values: 0+60x10}
      - {series: 'systally_request_syscalls_sum{job="shop",instance="quiet",method="GET",route="/a"}', values: 0+6600x10}
      - {series: 'systally_request_syscalls_count{job="shop",instance="quiet",method="GET",route="/idle"}', values: 5x10}
      - {series: 'systally_request_syscalls_sum{job="shop",instance="quiet",method="GET",route="/idle"}', values: 50x10}
    promql_expr_test:
      - expr: round(job_route:systally_syscalls_per_request:ratio_rate5m, 0.01)
        eval_time: 10m
        exp_samples:
          # The mean of the two JVMs' own ratios, 10 and 110, would be 60.
          - {labels: '{job="shop",method="GET",route="/a"}', value: 20}

  - name: bytes per call add up targets, and keep namespaces apart
    interval: 1m
    input_series:
      - {series: 'systally_call_size_bytes_count{namespace="live",job="shop",direction="write",kind="file",target="/a"}', values: 0+180x10}
      - {series: 'systally_call_size_bytes_sum{namespace="live",job="shop",direction="write",kind="file",target="/a"}', values: 0+1800x10}
      - {series: 'systally_call_size_bytes_count{namespace="live",job="shop",direction="write",kind="file",target="/b"}', values: 0+60x10}
      - {series: 'systally_call_size_bytes_sum{namespace="live",job="shop",direction="write",kind="file",target="/b"}', values: 0+22200x10}
      - {series: 'systally_call_size_bytes_count{namespace="test",job="shop",direction="write",kind="file",target="/a"}', values: 0+60x10}
      - {series: 'systally_call_size_bytes_sum{namespace="test",job="shop",direction="write",kind="file",target="/a"}', values: 0+60x10}
    promql_expr_test:
      - expr: round(job_kind:systally_bytes_per_call:ratio_rate5m, 0.01)
        eval_time: 10m
        exp_samples:
          - {labels: '{namespace="live",job="shop",direction="write",kind="file"}', value: 100}
          - {labels: '{namespace="test",job="shop",direction="write",kind="file"}', value: 1}

  - name: writes per log event, and syscalls saved over all flush reasons
    interval: 1m
    input_series:
      - {series: 'systally_log_events_total{job="shop",framework="logback",appender="FILE"}', values: 0+2400x10}
      - {series: 'systally_log_writes_total{job="shop",framework="logback",appender="FILE"}', values: 0+600x10}
      - {series: 'systally_batch_writes_total{job="shop",mode="logs",target="/shop.log"}', values: 0+2400x10}
      - {series: 'systally_batch_flushes_total{job="shop",mode="logs",target="/shop.log",reason="timer"}', values: 0+540x10}
      - {series: 'systally_batch_flushes_total{job="shop",mode="logs",target="/shop.log",reason="full"}', values: 0+60x10}
      - {series: 'systally_batch_reads_total{job="shop",mode="reads",target="/a.csv"}', values: 0+6000x10}
      - {series: 'systally_batch_fills_total{job="shop",mode="reads",target="/a.csv",reason="full"}', values: 0+60x10}
    promql_expr_test:
      - expr: round(job_appender:systally_writes_per_log_event:ratio_rate5m, 0.01)
        eval_time: 10m
        exp_samples:
          - {labels: '{job="shop",framework="logback",appender="FILE"}', value: 0.25}
      - expr: round(job_mode:systally_syscalls_saved:rate5m, 0.01)
        eval_time: 10m
        exp_samples:
          - {labels: '{job="shop",mode="logs"}', value: 30}
          - {labels: '{job="shop",mode="reads"}', value: 99}

  - name: coverage counts sendfile both ways and send not at all, as the kernel does
    interval: 1m
    input_series:
      - {series: 'systally_syscalls_total{job="shop",route="/a",syscall="read",kind="file"}', values: 0+240x10}
      - {series: 'systally_syscalls_total{job="shop",route="/a",syscall="writev",kind="socket"}', values: 0+540x10}
      - {series: 'systally_syscalls_total{job="shop",route="/a",syscall="sendfile",kind="socket"}', values: 0+60x10}
      - {series: 'systally_syscalls_total{job="shop",route="/a",syscall="send",kind="socket"}', values: 0+6000x10}
      - {series: 'systally_syscalls_total{job="shop",route="/a",syscall="readlink",kind="file"}', values: 0+6000x10}
      - {series: 'systally_kernel_syscalls_total{job="shop",direction="read"}', values: 0+600x10}
      - {series: 'systally_kernel_syscalls_total{job="shop",direction="write"}', values: 0+600x10}
    promql_expr_test:
      - expr: round(job_direction:systally_kernel_coverage:ratio_rate5m, 0.01)
        eval_time: 10m
        exp_samples:
          - {labels: '{job="shop",direction="read"}', value: 0.5}
          - {labels: '{job="shop",direction="write"}', value: 1}

# Systally's recording rules and alerts. docs/runbook.md has a runbook for each alert.
#
# A service is a `job`, within its `namespace` where that label exists. Every ratio divides one recorded
# sum by another, so a busy JVM weighs more than an idle one and the sums can be added up again.
groups:
  - name: systally.records
    interval: 1m
    rules:
      # Syscalls per request
      - record: job_route:systally_request_syscalls:rate5m
        expr: sum by (namespace, job, method, route) (rate(systally_request_syscalls_sum[5m]))
      - record: job_route:systally_requests:rate5m
        expr: sum by (namespace, job, method, route) (rate(systally_request_syscalls_count[5m]))
      - record: job_route:systally_syscalls_per_request:ratio_rate5m
        expr: job_route:systally_request_syscalls:rate5m / (job_route:systally_requests:rate5m > 0)

      # Bytes per call
      - record: job_kind:systally_call_bytes:rate5m
        expr: sum by (namespace, job, direction, kind) (rate(systally_call_size_bytes_sum[5m]))
      - record: job_kind:systally_calls:rate5m
        expr: sum by (namespace, job, direction, kind) (rate(systally_call_size_bytes_count[5m]))
      - record: job_kind:systally_bytes_per_call:ratio_rate5m
        expr: job_kind:systally_call_bytes:rate5m / (job_kind:systally_calls:rate5m > 0)

      # Writes per log event
      - record: job_appender:systally_log_writes:rate5m
        expr: sum by (namespace, job, framework, appender) (rate(systally_log_writes_total[5m]))
      - record: job_appender:systally_log_events:rate5m
        expr: sum by (namespace, job, framework, appender) (rate(systally_log_events_total[5m]))
      - record: job_appender:systally_writes_per_log_event:ratio_rate5m
        expr: job_appender:systally_log_writes:rate5m / (job_appender:systally_log_events:rate5m > 0)

      # Syscalls saved by batching
      - record: job_mode:systally_batch_writes:rate5m
        expr: sum by (namespace, job, mode) (rate(systally_batch_writes_total[5m]))
      - record: job_mode:systally_batch_flushes:rate5m
        expr: sum by (namespace, job, mode) (rate(systally_batch_flushes_total[5m]))
      - record: job_mode:systally_batch_reads:rate5m
        expr: sum by (namespace, job, mode) (rate(systally_batch_reads_total[5m]))
      - record: job_mode:systally_batch_fills:rate5m
        expr: sum by (namespace, job, mode) (rate(systally_batch_fills_total[5m]))
      - record: job_mode:systally_syscalls_saved:rate5m
        expr: >-
          (job_mode:systally_batch_writes:rate5m - job_mode:systally_batch_flushes:rate5m)
          or (job_mode:systally_batch_reads:rate5m - job_mode:systally_batch_fills:rate5m)

      # Coverage of the kernel's totals. Linux counts sendfile as a read and as a write, and leaves out
      # send and recv.
      - record: job_direction:systally_counted_syscalls:rate5m
        expr: sum by (namespace, job) (rate(systally_syscalls_total{syscall=~"read|readv|pread|sendfile"}[5m]))
        labels:
          direction: read
      - record: job_direction:systally_counted_syscalls:rate5m
        expr: sum by (namespace, job) (rate(systally_syscalls_total{syscall=~"write|writev|pwrite|sendfile"}[5m]))
        labels:
          direction: write
      - record: job_direction:systally_kernel_syscalls:rate5m
        expr: sum by (namespace, job, direction) (rate(systally_kernel_syscalls_total[5m]))
      - record: job_direction:systally_kernel_coverage:ratio_rate5m
        expr: job_direction:systally_counted_syscalls:rate5m / (job_direction:systally_kernel_syscalls:rate5m > 0)

  # A `for` that is longer than the rate's window outlasts the burst of a start-up.
  - name: systally.alerts
    interval: 1m
    rules:
      # Each JVM has to pass the floor alone: a thousand quiet ones do not add up to an alert, and a
      # thousand healthy ones do not hide one. A comparison keeps its left side, the writes a second.
      - alert: SystallyUnbufferedLogging
        expr: |
          sum by (namespace, job, framework, appender) (
            (rate(systally_log_writes_total[5m]) > 100) > 0.8 * rate(systally_log_events_total[5m])
          )
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.job }}: {{ $labels.framework }} appender {{ $labels.appender }} makes
            {{ $value | printf "%.0f" }} write syscalls a second, about one for each log event
          description: Set batch=logs, or buffer the appender. The agent's /report names the setting.
          runbook: docs/runbook.md#systallyunbufferedlogging

      # A small request and its small reply are not waste, so a route also has to make more than ten
      # such calls per request. Background work has no requests to tell by, so its sockets are left out.
      - alert: SystallySmallIO
        expr: |
          sum by (namespace, job, method, route, syscall, kind) (
              (rate(systally_syscalls_total{syscall=~"p?(read|write)v?|recv|send", kind=~"file|socket|console|pipe"}[5m]) > 1000)
            > rate(systally_io_bytes_total{kind=~"file|socket|console|pipe"}[5m]) / 128
            > ignoring (syscall, kind) group_left () 10 * rate(systally_request_syscalls_count[5m])
            or
              (rate(systally_syscalls_total{route="(background)", syscall=~"p?(read|write)v?", kind=~"file|console"}[5m]) > 1000)
            > rate(systally_io_bytes_total{route="(background)", kind=~"file|console"}[5m]) / 128
          )
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.job }}: {{ with $labels.method }}{{ . }} {{ end }}{{ $labels.route }} makes
            {{ $value | printf "%.0f" }} {{ $labels.kind }} {{ $labels.syscall }} calls a second that average under 128 bytes
          description: The agent's /report names the line. Buffer it, or turn batching on for writes.
          runbook: docs/runbook.md#systallysmallio

      # The findings that the two alerts above do not cover. The line is left out of the labels, since a new
      # sample or a deploy can move it, which would start the wait again.
      - alert: SystallyLastingFinding
        expr: |
          count by (namespace, job, finding, method, route) (
            max by (namespace, job, instance, finding, method, route) (
              systally_finding_active{finding!~"unbuffered-.*|small-(reads|file-writes|socket-writes)"} == 1
            )
          )
        for: 30m
        labels:
          severity: info
        annotations:
          summary: >-
            {{ $labels.job }}: {{ with $labels.method }}{{ . }} {{ end }}{{ $labels.route }} keeps raising
            {{ $labels.finding }} in {{ $value | printf "%.0f" }} JVM(s)
          description: The agent's /report has the line, the cost and the fix.
          runbook: docs/runbook.md#systallylastingfinding

      # The past is the day that ended an hour ago, weighted by traffic: at least 1,000 requests, given
      # that the records above are a minute apart. The second comparison asks for 10 more syscalls as well.
      - alert: SystallySyscallsPerRequestRose
        expr: |
          job_route:systally_syscalls_per_request:ratio_rate5m
          > 1.5 * (
              sum_over_time(job_route:systally_request_syscalls:rate5m[1d] offset 1h)
            / (sum_over_time(job_route:systally_requests:rate5m[1d] offset 1h) > 1000 / 60)
          )
          > 10 + (
              sum_over_time(job_route:systally_request_syscalls:rate5m[1d] offset 1h)
            / sum_over_time(job_route:systally_requests:rate5m[1d] offset 1h)
          )
          and job_route:systally_requests:rate5m > 1
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $labels.job }}: {{ with $labels.method }}{{ . }} {{ end }}{{ $labels.route }} makes
            {{ $value | printf "%.0f" }} syscalls per request, over 1.5 times its mean of the past day
          description: The service dashboard shows which syscall rose, and when.
          runbook: docs/runbook.md#systallysyscallsperrequestrose

      - alert: SystallyProbeFailed
        expr: count by (namespace, job, probe) (systally_probe_status{state="failed"} == 1)
        for: 10m
        labels:
          severity: info
        annotations:
          summary: >-
            {{ $labels.job }}: probe {{ $labels.probe }} has failed in {{ $value | printf "%.0f" }} JVM(s)
          description: The application is unharmed, but what this probe measures is missing. The agent's /report says why.
          runbook: docs/runbook.md#systallyprobefailed

      # A refused flush ends batching on its target, so the counter moves once, perhaps before its first
      # scrape: increase() alone would miss that. There is no `for`, since the JVM may not last. Sockets and
      # datagrams are left out because peers go away all day, and would lose those bytes without batching too.
      - alert: SystallyBatchingLostBytes
        expr: |
          sum by (namespace, job, instance, mode, target) (
              systally_batch_lost_bytes_total{mode!~"sockets|datagrams"} > 0
                unless last_over_time(systally_batch_lost_bytes_total{mode!~"sockets|datagrams"}[15m] offset 15m)
            or
              increase(systally_batch_lost_bytes_total{mode!~"sockets|datagrams"}[15m]) > 0
          )
        labels:
          severity: critical
        annotations:
          summary: >-
            {{ $labels.job }} on {{ $labels.instance }}: {{ $labels.target }} refused about
            {{ $value | printf "%.0f" }} bytes that batching held
          description: The disk is full or failing, or the reader of a pipe has gone. Batching has ended for this target.
          runbook: docs/runbook.md#systallybatchinglostbytes

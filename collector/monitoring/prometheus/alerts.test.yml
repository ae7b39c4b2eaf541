# promtool test rules alerts.test.yml. A series such as 0+600x10 grows by 600 a minute: 10 a second.
# Each job is one case, and a job that no expected alert names is a case that must stay silent.
rule_files: [rules.yml]
evaluation_interval: 1m
group_eval_order: [systally.records, systally.alerts]

tests:
  - name: unbuffered logging fires for the JVMs at fault, and resolves once they batch
    interval: 1m
    input_series:
      - {series: 'systally_log_events_total{job="shop",instance="a",framework="logback",appender="FILE"}', values: 0+24000x40}
      - {series: 'systally_log_writes_total{job="shop",instance="a",framework="logback",appender="FILE"}', values: 0+24000x20 480600+600x19}
      - {series: 'systally_log_events_total{job="shop",instance="b",framework="logback",appender="FILE"}', values: 0+12000x40}
      - {series: 'systally_log_writes_total{job="shop",instance="b",framework="logback",appender="FILE"}', values: 0+12000x20 240600+600x19}
      # A far busier JVM of the same service that batches already.
      - {series: 'systally_log_events_total{job="shop",instance="c",framework="logback",appender="FILE"}', values: 0+600000x40}
      - {series: 'systally_log_writes_total{job="shop",instance="c",framework="logback",appender="FILE"}', values: 0+600x40}
    alert_rule_test:
      - {alertname: SystallyUnbufferedLogging, eval_time: 9m, exp_alerts: []}
      - alertname: SystallyUnbufferedLogging
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: shop, framework: logback, appender: FILE}
            exp_annotations:
              summary: "shop: logback appender FILE makes 600 write syscalls a second, about one for each log event"
              description: Set batch=logs, or buffer the appender. The agent's /report names the setting.
              runbook: docs/runbook.md#systallyunbufferedlogging
      - {alertname: SystallyUnbufferedLogging, eval_time: 26m, exp_alerts: []}

  - name: unbuffered logging is silent for buffers, quiet fleets, start-ups and restarts
    interval: 1m
    input_series:
      - {series: 'systally_log_events_total{job="buffered",instance="a",framework="logback",appender="FILE"}', values: 0+600000x30}
      - {series: 'systally_log_writes_total{job="buffered",instance="a",framework="logback",appender="FILE"}', values: 0+12000x30}
      - {series: 'systally_log_events_total{job="quiet",instance="a",framework="logback",appender="FILE"}', values: 0+4800x30}
      - {series: 'systally_log_writes_total{job="quiet",instance="a",framework="logback",appender="FILE"}', values: 0+4800x30}
      - {series: 'systally_log_events_total{job="quiet",instance="b",framework="logback",appender="FILE"}', values: 0+4800x30}
      - {series: 'systally_log_writes_total{job="quiet",instance="b",framework="logback",appender="FILE"}', values: 0+4800x30}
      - {series: 'systally_log_events_total{job="starting",instance="a",framework="logback",appender="FILE"}', values: 0 200000 400000+60x28}
      - {series: 'systally_log_writes_total{job="starting",instance="a",framework="logback",appender="FILE"}', values: 0 200000 400000+60x28}
      - {series: 'systally_log_events_total{job="restarting",instance="a",framework="logback",appender="FILE"}', values: 9000000+60x5 0+60x5 0+60x18}
      - {series: 'systally_log_writes_total{job="restarting",instance="a",framework="logback",appender="FILE"}', values: 9000000+60x5 0+60x5 0+60x18}
    alert_rule_test:
      - {alertname: SystallyUnbufferedLogging, eval_time: 6m, exp_alerts: []}
      - {alertname: SystallyUnbufferedLogging, eval_time: 12m, exp_alerts: []}
      - {alertname: SystallyUnbufferedLogging, eval_time: 17m, exp_alerts: []}

  - name: small I/O fires for a route and for background files
    interval: 1m
    input_series:
      - {series: 'systally_syscalls_total{job="shop",method="GET",route="/export",syscall="write",kind="file"}', values: 0+120000x30}
      - {series: 'systally_io_bytes_total{job="shop",method="GET",route="/export",syscall="write",kind="file"}', values: 0+2520000x30}
      - {series: 'systally_request_syscalls_count{job="shop",method="GET",route="/export"}', values: 0+600x30}
      - {series: 'systally_syscalls_total{job="importer",route="(background)",syscall="read",kind="file"}', values: 0+300000x30}
      - {series: 'systally_io_bytes_total{job="importer",route="(background)",syscall="read",kind="file"}', values: 0+300000x30}
    alert_rule_test:
      - {alertname: SystallySmallIO, eval_time: 14m, exp_alerts: []}
      - alertname: SystallySmallIO
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: shop, method: GET, route: /export, syscall: write, kind: file}
            exp_annotations:
              summary: "shop: GET /export makes 2000 file write calls a second that average under 128 bytes"
              description: The agent's /report names the line. Buffer it, or turn batching on for writes.
              runbook: docs/runbook.md#systallysmallio
          - exp_labels: {severity: warning, job: importer, route: (background), syscall: read, kind: file}
            exp_annotations:
              summary: "importer: (background) makes 5000 file read calls a second that average under 128 bytes"
              description: The agent's /report names the line. Buffer it, or turn batching on for writes.
              runbook: docs/runbook.md#systallysmallio

  - name: small I/O is silent for large calls, low rates, short replies, logs, shared sockets and start-ups
    interval: 1m
    input_series:
      - {series: 'systally_syscalls_total{job="large",method="GET",route="/a",syscall="write",kind="file"}', values: 0+120000x30}
      - {series: 'systally_io_bytes_total{job="large",method="GET",route="/a",syscall="write",kind="file"}', values: 0+983040000x30}
      - {series: 'systally_request_syscalls_count{job="large",method="GET",route="/a"}', values: 0+600x30}
      - {series: 'systally_syscalls_total{job="quiet",method="GET",route="/a",syscall="write",kind="file"}', values: 0+12000x30}
      - {series: 'systally_io_bytes_total{job="quiet",method="GET",route="/a",syscall="write",kind="file"}', values: 0+12000x30}
      - {series: 'systally_request_syscalls_count{job="quiet",method="GET",route="/a"}', values: 0+60x30}
      - {series: 'systally_syscalls_total{job="short-replies",method="GET",route="/a",syscall="write",kind="socket"}', values: 0+600000x30}
      - {series: 'systally_io_bytes_total{job="short-replies",method="GET",route="/a",syscall="write",kind="socket"}', values: 0+30000000x30}
      - {series: 'systally_request_syscalls_count{job="short-replies",method="GET",route="/a"}', values: 0+600000x30}
      - {series: 'systally_syscalls_total{job="logging",method="GET",route="/a",syscall="write",kind="log"}', values: 0+120000x30}
      - {series: 'systally_io_bytes_total{job="logging",method="GET",route="/a",syscall="write",kind="log"}', values: 0+2520000x30}
      - {series: 'systally_request_syscalls_count{job="logging",method="GET",route="/a"}', values: 0+600x30}
      - {series: 'systally_syscalls_total{job="multiplexed",route="(background)",syscall="write",kind="socket"}', values: 0+600000x30}
      - {series: 'systally_io_bytes_total{job="multiplexed",route="(background)",syscall="write",kind="socket"}', values: 0+6000000x30}
      - {series: 'systally_syscalls_total{job="starting",route="(background)",syscall="read",kind="file"}', values: 0 2000000 4000000x28}
      - {series: 'systally_io_bytes_total{job="starting",route="(background)",syscall="read",kind="file"}', values: 0 2000000 4000000x28}
    alert_rule_test:
      - {alertname: SystallySmallIO, eval_time: 5m, exp_alerts: []}
      - {alertname: SystallySmallIO, eval_time: 20m, exp_alerts: []}

  - name: a rise fires when a deploy takes a route from 20 to 60 syscalls per request, on new pods
    interval: 1m
    input_series:
      - {series: 'systally_request_syscalls_count{job="shop",instance="old",method="GET",route="/a"}', values: 0+600x120 stale}
      - {series: 'systally_request_syscalls_sum{job="shop",instance="old",method="GET",route="/a"}', values: 0+12000x120 stale}
      - {series: 'systally_request_syscalls_count{job="shop",instance="new",method="GET",route="/a"}', values: _x120 0+600x60}
      - {series: 'systally_request_syscalls_sum{job="shop",instance="new",method="GET",route="/a"}', values: _x120 0+36000x60}
    alert_rule_test:
      - {alertname: SystallySyscallsPerRequestRose, eval_time: 120m, exp_alerts: []}
      - {alertname: SystallySyscallsPerRequestRose, eval_time: 145m, exp_alerts: []}
      - alertname: SystallySyscallsPerRequestRose
        eval_time: 165m
        exp_alerts:
          - exp_labels: {severity: warning, job: shop, method: GET, route: /a}
            exp_annotations:
              summary: "shop: GET /a makes 60 syscalls per request, over 1.5 times its mean of the past day"
              description: The service dashboard shows which syscall rose, and when.
              runbook: docs/runbook.md#systallysyscallsperrequestrose

  - name: a rise is silent for more traffic, small changes, quiet and new routes, and a warm-up
    interval: 1m
    input_series:
      - {series: 'systally_request_syscalls_count{job="more-traffic",instance="a",method="GET",route="/a"}', values: 0+600x120 78000+6000x59}
      - {series: 'systally_request_syscalls_sum{job="more-traffic",instance="a",method="GET",route="/a"}', values: 0+12000x120 1560000+120000x59}
      - {series: 'systally_request_syscalls_count{job="from-2-to-6",instance="a",method="GET",route="/a"}', values: 0+600x180}
      - {series: 'systally_request_syscalls_sum{job="from-2-to-6",instance="a",method="GET",route="/a"}', values: 0+1200x120 147600+3600x59}
      - {series: 'systally_request_syscalls_count{job="from-200-to-240",instance="a",method="GET",route="/a"}', values: 0+600x180}
      - {series: 'systally_request_syscalls_sum{job="from-200-to-240",instance="a",method="GET",route="/a"}', values: 0+120000x120 14544000+144000x59}
      - {series: 'systally_request_syscalls_count{job="quiet",instance="a",method="GET",route="/a"}', values: 0+30x180}
      - {series: 'systally_request_syscalls_sum{job="quiet",instance="a",method="GET",route="/a"}', values: 0+600x120 73800+1800x59}
      - {series: 'systally_request_syscalls_count{job="hardly-used-before",instance="a",method="GET",route="/a"}', values: 0+1x120 720+600x59}
      - {series: 'systally_request_syscalls_sum{job="hardly-used-before",instance="a",method="GET",route="/a"}', values: 0+20x120 38400+36000x59}
      - {series: 'systally_request_syscalls_count{job="new",instance="a",method="GET",route="/a"}', values: _x120 0+600x60}
      - {series: 'systally_request_syscalls_sum{job="new",instance="a",method="GET",route="/a"}', values: _x120 0+36000x60}
      - {series: 'systally_request_syscalls_count{job="restarted",instance="a",method="GET",route="/a"}', values: 0+600x120 600+600x59}
      - {series: 'systally_request_syscalls_sum{job="restarted",instance="a",method="GET",route="/a"}', values: 0+12000x120 300000+300000x4 1512000+12000x54}
    alert_rule_test:
      - {alertname: SystallySyscallsPerRequestRose, eval_time: 128m, exp_alerts: []}
      - {alertname: SystallySyscallsPerRequestRose, eval_time: 165m, exp_alerts: []}

  - name: a failed probe fires, and counts its JVMs
    interval: 1m
    input_series:
      - {series: 'systally_probe_status{job="shop",instance="a",probe="tomcat",state="failed"}', values: 1x20}
      - {series: 'systally_probe_status{job="shop",instance="b",probe="tomcat",state="failed"}', values: 1x20}
      - {series: 'systally_probe_status{job="shop",instance="c",probe="tomcat",state="failed"}', values: 0x20}
    alert_rule_test:
      - {alertname: SystallyProbeFailed, eval_time: 4m, exp_alerts: []}
      - alertname: SystallyProbeFailed
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: info, job: shop, probe: tomcat}
            exp_annotations:
              summary: "shop: probe tomcat has failed in 2 JVM(s)"
              description: The application is unharmed, but what this probe measures is missing. The agent's /report says why.
              runbook: docs/runbook.md#systallyprobefailed

  - name: a probe is silent when it waits, is off or failed only before a restart
    interval: 1m
    input_series:
      - {series: 'systally_probe_status{job="healthy",probe="jdk",state="active"}', values: 1x20}
      - {series: 'systally_probe_status{job="healthy",probe="jetty",state="waiting"}', values: 1x20}
      - {series: 'systally_probe_status{job="healthy",probe="logback",state="off"}', values: 1x20}
      - {series: 'systally_probe_status{job="healthy",probe="undertow",state="unavailable"}', values: 1x20}
      - {series: 'systally_probe_status{job="healthy",probe="netty",state="unverified"}', values: 1x20}
      - {series: 'systally_probe_status{job="rolled-back",probe="tomcat",state="failed"}', values: 1x5 stale}
    alert_rule_test:
      - {alertname: SystallyProbeFailed, eval_time: 12m, exp_alerts: []}

  - name: a lasting finding fires once for its route, though its line moves
    interval: 1m
    input_series:
      - {series: 'systally_finding_active{job="shop",instance="a",finding="thread-per-request",method="GET",route="/cart",site="A.java:1"}', values: 1x15}
      - {series: 'systally_finding_active{job="shop",instance="a",finding="thread-per-request",method="GET",route="/cart",site="A.java:2"}', values: _x15 1x30}
    alert_rule_test:
      - {alertname: SystallyLastingFinding, eval_time: 29m, exp_alerts: []}
      - alertname: SystallyLastingFinding
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: info, job: shop, finding: thread-per-request, method: GET, route: /cart}
            exp_annotations:
              summary: "shop: GET /cart keeps raising thread-per-request in 1 JVM(s)"
              description: The agent's /report has the line, the cost and the fix.
              runbook: docs/runbook.md#systallylastingfinding

  - name: a finding is silent when it is brief, or another alert covers it
    interval: 1m
    input_series:
      - {series: 'systally_finding_active{job="brief",instance="a",finding="stat-storm",route="(background)"}', values: 1x10}
      - {series: 'systally_finding_active{job="covered",instance="a",finding="unbuffered-logging",route="(background)"}', values: 1x45}
    alert_rule_test:
      - {alertname: SystallyLastingFinding, eval_time: 35m, exp_alerts: []}

  - name: lost bytes fire at once, also when the first scrape has them already, and resolve
    interval: 1m
    input_series:
      - {series: 'systally_batch_lost_bytes_total{job="shop",instance="a",mode="logs",target="/shop.log"}', values: 0x29 4096x30}
      - {series: 'systally_batch_lost_bytes_total{job="first-scrape",instance="a",mode="logs",target="/shop.log"}', values: _x30 512x30}
    alert_rule_test:
      - {alertname: SystallyBatchingLostBytes, eval_time: 29m, exp_alerts: []}
      - alertname: SystallyBatchingLostBytes
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical, job: shop, instance: a, mode: logs, target: /shop.log}
            exp_annotations:
              summary: "shop on a: /shop.log refused about 4096 bytes that batching held"
              description: The disk is full or failing, or the reader of a pipe has gone. Batching has ended for this target.
              runbook: docs/runbook.md#systallybatchinglostbytes
          - exp_labels: {severity: critical, job: first-scrape, instance: a, mode: logs, target: /shop.log}
            exp_annotations:
              summary: "first-scrape on a: /shop.log refused about 512 bytes that batching held"
              description: The disk is full or failing, or the reader of a pipe has gone. Batching has ended for this target.
              runbook: docs/runbook.md#systallybatchinglostbytes
      - {alertname: SystallyBatchingLostBytes, eval_time: 46m, exp_alerts: []}

  - name: lost bytes are silent for no loss, peers that hang up, and an old loss after a restart or a gap in scrapes
    interval: 1m
    input_series:
      - {series: 'systally_batch_lost_bytes_total{job="healthy",instance="a",mode="logs",target="/shop.log"}', values: 0x60}
      - {series: 'systally_batch_lost_bytes_total{job="peers",instance="a",mode="sockets",target="tcp:in:8080"}', values: 0+100x60}
      - {series: 'systally_batch_lost_bytes_total{job="peers",instance="a",mode="datagrams",target="udp"}', values: 0+100x60}
      - {series: 'systally_batch_lost_bytes_total{job="restarted",instance="a",mode="logs",target="/shop.log"}', values: 4096x45 0x15}
      - {series: 'systally_batch_lost_bytes_total{job="gap",instance="a",mode="logs",target="/shop.log"}', values: 4096x29 _x10 4096x20}
    alert_rule_test:
      - {alertname: SystallyBatchingLostBytes, eval_time: 50m, exp_alerts: []}

# The shop twice, under load, watched by Prometheus, Alertmanager and Grafana: `docker compose up`, then
# open http://127.0.0.1:3000. docs/monitoring.md has the tour.
name: systally

x-service: &service
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The shop logs several hundred lines a second.
  logging:
    driver: local
    options: {max-size: 10m, max-file: "2"}

x-health: &health
  interval: 5s
  timeout: 3s
  retries: 5
  start_period: 2m

x-shop: &shop
  <<: *service
  build:
    context: .
    dockerfile: collector/monitoring/Dockerfile
    target: shop
  user: "10001"
  # Read its log with `docker compose logs shop`.
  attach: false
  healthcheck:
    <<: *health
    test: [CMD, curl, -fso, /dev/null, "http://127.0.0.1:8080/products/1"]

services:
  shop:
    <<: *shop
    environment:
      SYSTALLY_HOST: 0.0.0.0
    ports: ["127.0.0.1:17970:17970"]

  shop-batching:
    <<: *shop
    environment:
      SYSTALLY_HOST: 0.0.0.0
      SYSTALLY_BATCH: all
    ports: ["127.0.0.1:17971:17970"]

  # Stops after an hour. `docker compose start traffic` gives another.
  traffic:
    <<: *shop
    command: [bash, /app/traffic.sh, "3600", "http://shop:8080", "http://shop-batching:8080"]
    healthcheck:
      <<: *health
      test: [CMD, curl, -fso, /dev/null, "http://shop:8080/products/1"]
    depends_on:
      shop: {condition: service_healthy}
      shop-batching: {condition: service_healthy}

  prometheus:
    <<: *service
    image: prom/prometheus:v3.14.0
    user: nobody
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        sh /etc/prometheus/shorten-rules.sh 5s 30s 30s > /tmp/demo-rules.yml
        exec /bin/prometheus --config.file=/etc/prometheus/prometheus.yml --storage.tsdb.path=/prometheus \
          --web.external-url=http://127.0.0.1:9090
    volumes: ["./collector/monitoring/prometheus:/etc/prometheus:ro"]
    ports: ["127.0.0.1:9090:9090"]
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9090/-/ready"]

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.34.0
    user: nobody
    command:
      - --config.file=/etc/alertmanager/alertmanager.yml
      - --storage.path=/alertmanager
      - --cluster.listen-address=
      - --web.external-url=http://127.0.0.1:9093
    volumes: ["./collector/monitoring/alertmanager:/etc/alertmanager:ro"]
    ports: ["127.0.0.1:9093:9093"]
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9093/-/ready"]

  grafana:
    <<: *service
    image: grafana/grafana:13.2.0
    user: "472"
    environment:
      # Anyone on this machine may look, and there is no account to log in to.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      # Otherwise Grafana replaces its Prometheus plugin with the newest at each start.
      GF_PLUGINS_PREINSTALL_AUTO_UPDATE: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/service.json
    volumes:
      - ./collector/monitoring/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./collector/monitoring/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./collector/monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:3000/api/health"]
    depends_on:
      prometheus: {condition: service_healthy}

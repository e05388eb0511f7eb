name: stride

services:
  stride:
    build: ../..
    image: stride:0.1.0
    # Otherwise Compose would first look for an image of that name on Docker Hub.
    pull_policy: build
    ports: ["127.0.0.1:8080:8080"]
    environment:
      # Probes and metrics stay inside the network of this file.
      MANAGEMENT_SERVER_PORT: "8081"
      MANAGEMENT_SERVER_ADDRESS: 0.0.0.0
    env_file:
      - path: stride.env
        required: false
    mem_limit: 4g
    read_only: true
    # The solver loads its library from there, which Docker forbids by default.
    tmpfs: ["/tmp:exec"]
    cap_drop: [ALL]
    stop_grace_period: 80s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.13.3
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:13.4.1
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/stride.json
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/stride.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/stride.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/stride.json:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

volumes:
  prometheus:
  grafana:

apiVersion: 1
providers:
  - name: Stride
    type: file
    options:
      path: /etc/grafana/dashboards

apiVersion: v1
kind: Service
metadata:
  name: stride
spec:
  selector: { app.kubernetes.io/name: stride }
  ports:
    - { name: http, port: 80, targetPort: http }

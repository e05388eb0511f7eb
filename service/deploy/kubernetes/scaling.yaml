apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stride
spec:
  maxUnavailable: 1
  # Otherwise replicas that never become ready would block the drain of their nodes.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: stride }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: stride
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: stride }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
  behavior:
    # A new replica is busy warming up, and one that goes takes its cache along.
    scaleUp: { stabilizationWindowSeconds: 60 }
    scaleDown: { stabilizationWindowSeconds: 600 }

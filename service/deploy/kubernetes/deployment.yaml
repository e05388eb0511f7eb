apiVersion: apps/v1
kind: Deployment
metadata:
  name: stride
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: stride }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: stride }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
        prometheus.io/path: /actuator/prometheus
    spec:
      automountServiceAccountToken: false
      # Its variables would begin with STRIDE_, as the settings do.
      enableServiceLinks: false
      # Longer than the drain's delay and timeout together.
      terminationGracePeriodSeconds: 90
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: stride }
      containers:
        - name: stride
          image: stride
          ports:
            - { name: http, containerPort: 8080 }
            - { name: management, containerPort: 8081 }
          env:
            - { name: MANAGEMENT_SERVER_PORT, value: "8081" }
            - { name: MANAGEMENT_SERVER_ADDRESS, value: 0.0.0.0 }
            # This puts /livez and /readyz on the clients' port. The management port has its own
            # threads and connections, so it would answer even while clients cannot get through.
            - { name: MANAGEMENT_ENDPOINT_HEALTH_PROBES_ADDADDITIONALPATHS, value: "true" }
            - { name: STRIDE_LIFECYCLE_DRAINDELAY, value: 10s }
          envFrom:
            - secretRef: { name: stride, optional: true }
          resources:
            requests: { cpu: "2", memory: 4Gi }
            limits: { cpu: "2", memory: 4Gi }
          startupProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /livez, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 3
            timeoutSeconds: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          # Each solver process unpacks a library of 35 MB.
          emptyDir: { sizeLimit: 256Mi }

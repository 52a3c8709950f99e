apiVersion: v1
kind: ConfigMap
metadata:
  name: streamer
data:
  # scaling.yaml repeats the brokers and the group.
  STREAMER_BROKERS: kafka:9092
  STREAMER_GROUP: streamer
  STREAMER_SOURCE: chat.raw
  STREAMER_TARGET: chat.clean
  STREAMER_MODE: faker
  STREAMER_CORES: "2"
  STREAMER_HTTP_HOST: 0.0.0.0
  STREAMER_HTTP_PORT: "9464"
  STREAMER_KEY_FILE: /run/streamer/key
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: streamer
spec:
  selector:
    matchLabels: {app: streamer}
  template:
    metadata:
      labels: {app: streamer}
    spec:
      terminationGracePeriodSeconds: 45  # the worker drains for up to 20 and leaves within 10 more
      automountServiceAccountToken: false
      enableServiceLinks: false  # they would arrive as STREAMER_… variables
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: pii-streamer:0.2.0
          args: [worker]
          envFrom:
            - configMapRef: {name: streamer}
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: streamer, key: redis-password}
            - name: STREAMER_VAULT
              value: redis://:$(REDIS_PASSWORD)@streamer-redis:6379/0
          ports:
            - {name: http, containerPort: 9464}
          startupProbe:
            httpGet: {path: /live, port: http}
            periodSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /live, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /ready, port: http}
            timeoutSeconds: 10
          resources:
            requests: {cpu: "2", memory: 3Gi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: key, mountPath: /run/streamer, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: key
          secret:
            secretName: streamer
            items: [{key: key, path: key, mode: 0440}]
        - name: tmp
          emptyDir: {}

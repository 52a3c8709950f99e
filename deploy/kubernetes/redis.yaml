# The vault. Leave this file out if you have a Redis that persists and never evicts.
apiVersion: v1
kind: Service
metadata:
  name: streamer-redis
spec:
  selector: {app: streamer-redis}
  ports:
    - {name: redis, port: 6379}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: streamer-redis
spec:
  serviceName: streamer-redis
  selector:
    matchLabels: {app: streamer-redis}
  template:
    metadata:
      labels: {app: streamer-redis}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.4
          command: [sh, -c]
          # Settings go in through stdin, so that the password is in no process's arguments.
          args:
            - |
              exec redis-server - <<END
              port 6379
              dir /data
              requirepass $REDIS_PASSWORD
              appendonly yes
              appendfsync always
              maxmemory 1gb
              maxmemory-policy noeviction
              END
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: streamer, key: redis-password}
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            tcpSocket: {port: redis}
          resources:
            requests: {cpu: 250m, memory: 2Gi}  # twice maxmemory, for rewriting the append-only file
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 8Gi}

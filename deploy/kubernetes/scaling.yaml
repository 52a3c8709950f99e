apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: streamer
spec:
  scaleTargetRef: {name: streamer}
  minReplicaCount: 1
  maxReplicaCount: 8  # KEDA also stops at the number of partitions
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: kafka:9092  # KEDA runs in its own namespace: use the brokers' full name
        consumerGroup: streamer
        lagThreshold: "10000"  # for each worker; make it about half a minute of its work
        offsetResetPolicy: earliest
        excludePersistentLag: "true"  # more workers do not help while Redis is down

# Edit the image here and the settings in worker.yaml, make the secret (docs/kafka.md), then: kubectl apply -k .
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
images:
  - name: pii-streamer
    newName: registry.example.com/pii-streamer
resources:
  - worker.yaml
  - redis.yaml
  - scaling.yaml  # needs KEDA
  - monitoring.yaml  # needs the Prometheus Operator

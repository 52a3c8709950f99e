apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: streamer
spec:
  jobLabel: app  # the alerts and the dashboard expect job="streamer"
  selector:
    matchLabels: {app: streamer}
  podMetricsEndpoints:
    - port: http

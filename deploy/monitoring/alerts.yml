groups:
  - name: streamer
    rules:
      - alert: StreamerDown
        expr: absent(up{job="streamer"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No worker answers. Its last log lines give the cause.

      - alert: StreamerRestarting
        expr: changes(process_start_time_seconds{job="streamer"}[30m]) > 2
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps exiting. Look for 'the worker cannot go on' in its log."

      - alert: StreamerStalled
        expr: streamer_stalled_seconds > 90
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has work and commits nothing. Its /ready page says why."

      - alert: StreamerPartitionBlocked
        expr: streamer_blocked == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.topic }}/{{ $labels.partition }} does not move: {{ $labels.reason }}. See /ready."

      - alert: StreamerFallingBehind
        expr: >-
          sum by (topic) (streamer_lag) > 1000
          and sum by (topic) (streamer_lag) > 300 * sum by (topic) (rate(streamer_records_total[5m]))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.topic }} is more than five minutes' work behind. Add workers or cores."

      # A counter's first increment also creates its series, which increase() does not see.
      - alert: StreamerRecordsExpiredUnread
        expr: >-
          increase(streamer_expired_offsets_total[30m]) > 0
          or (streamer_expired_offsets_total > 0 unless streamer_expired_offsets_total offset 30m)
        labels: {severity: critical}
        annotations:
          summary: "Retention deleted records of {{ $labels.topic }} before they were scrubbed."

      - alert: StreamerDeadLetters
        expr: >-
          increase(streamer_dead_letters_total[30m]) > 0
          or (streamer_dead_letters_total unless streamer_dead_letters_total offset 30m)
        labels: {severity: warning}
        annotations:
          summary: "Records of {{ $labels.topic }} were not passed on: {{ $labels.reason }}."

rule_files: [../../deploy/monitoring/alerts.yml]
tests:
  - name: a healthy worker raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="streamer"}', values: 1x60}
      - {series: 'process_start_time_seconds{job="streamer"}', values: 5x60}
      - {series: streamer_stalled_seconds, values: 1x60}
      - {series: 'streamer_lag{topic="raw"}', values: 5000x60}
      - {series: 'streamer_records_total{topic="raw"}', values: 0+60000x60}
      - {series: 'streamer_dead_letters_total{topic="raw"}', values: 3x60}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 50m, exp_samples: []}

  - name: each trouble raises its alert, even from a counter's first increment
    interval: 1m
    input_series:
      - {series: 'up{job="streamer"}', values: 0x60}
      - {series: 'process_start_time_seconds{job="streamer"}', values: 0+60x60}
      - {series: streamer_stalled_seconds, values: 200x60}
      - {series: 'streamer_blocked{topic="raw",partition="0"}', values: 1x60}
      - {series: 'streamer_lag{topic="raw"}', values: 5000x60}
      - {series: 'streamer_records_total{topic="raw"}', values: 0+60x60}
      - {series: 'streamer_dead_letters_total{topic="raw"}', values: _x45 1x15}
      - {series: 'streamer_expired_offsets_total{topic="raw"}', values: _x45 7x15}
    promql_expr_test:
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 50m
        exp_samples: [{labels: "{}", value: 7}]

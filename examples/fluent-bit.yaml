# Fluent Bit in front of: streamer worker --source logs.raw --target logs.clean --vault redis://…
pipeline:
  inputs:
    - name: tail
      path: /var/log/app/*.log
      db: /var/lib/fluent-bit/tail.db
      # By default, one line over 32 KB ends the reading of its file. Kafka takes 1 MB a record, escapes included.
      buffer_max_size: 800K
      skip_long_lines: on  # a longer line is skipped, with a warning in Fluent Bit's log
  outputs:
    - name: kafka
      match: "*"
      brokers: 127.0.0.1:9092
      topics: logs.raw
      format: json  # msgpack is binary, and the worker would reject it
      timestamp_format: iso8601
      retry_limit: no_limits
      rdkafka.compression.codec: snappy
      rdkafka.enable.idempotence: "true"

# Vector on both sides of: streamer worker --source logs.raw --target logs.clean --vault redis://…
sources:
  files:
    type: file
    include: [/var/log/app/*.log]
  clean:
    type: kafka
    bootstrap_servers: 127.0.0.1:9092
    topics: [logs.clean]
    group_id: vector
    auto_offset_reset: earliest
    decoding: {codec: json}
    librdkafka_options: {isolation.level: read_committed}

sinks:
  raw:
    type: kafka
    inputs: [files]
    bootstrap_servers: 127.0.0.1:9092
    topic: logs.raw
    compression: zstd
    encoding: {codec: json}
    acknowledgements: {enabled: true}
    librdkafka_options: {enable.idempotence: "true"}
  # Your log store goes here. Its only input must be `clean`.
  store:
    type: console
    inputs: [clean]
    encoding: {codec: json}

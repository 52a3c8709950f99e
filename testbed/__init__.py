"""Real Kafka, Redis and workers on loopback, for `make services`, the benchmarks and the tests."""

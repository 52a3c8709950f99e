"""The Kafka worker. `settings` and `routes` load no Kafka client, so the command line can import them."""

"""Records whose values have types that must hold: Avro, Protobuf, OTLP, MessagePack, and JSON with a schema."""

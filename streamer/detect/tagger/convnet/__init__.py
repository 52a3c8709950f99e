"""The default detector: our own convolutions over a multilingual model's token embeddings."""

"""Which models streamer uses, and the small weights that it trains itself."""

"""What outlasts a batch: the vault, conversations, and the key behind their fingerprints."""

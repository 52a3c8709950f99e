"""Reads files and pipes as batches of messages, and writes results safely."""

"""Runs the steps of a batch in this process or in forked ones."""

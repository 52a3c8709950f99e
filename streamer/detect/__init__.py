"""Finds personal data: field names, rules and the model each propose spans."""

"""A streaming scrubber of personal data."""

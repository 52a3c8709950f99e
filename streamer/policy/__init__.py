"""What to find and what to do with it: one strict YAML file over safe defaults."""

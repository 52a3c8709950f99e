"""One module for each kind of value."""

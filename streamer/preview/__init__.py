"""What `streamer scan` shows: each change and its reason, in a terminal, as JSON lines or as a page."""

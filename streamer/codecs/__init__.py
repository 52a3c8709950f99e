"""From bytes to fields and back. What is not replaced comes out as it went in."""

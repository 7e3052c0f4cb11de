"""Table tools. Each is loaded only while it is open."""

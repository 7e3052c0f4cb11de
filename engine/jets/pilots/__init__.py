"""What the Jets pilots know, and the pilot for table mode."""

"""Setting dials in secret, and looking at them again."""

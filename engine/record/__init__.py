"""The match record: a match as text, one statement a line. Never loaded in play."""

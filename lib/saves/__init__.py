"""The store, and matches and setups as it keeps them. docs/reference/saves.md gives the format."""

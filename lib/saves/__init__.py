"""The store, and matches and setups as it keeps them. docs/saves.md gives the format."""

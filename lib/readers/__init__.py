"""Readers of the files that players write: a roster of fighters, and a card."""

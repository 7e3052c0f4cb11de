"""Screens around a match. Each is loaded only while it is open."""

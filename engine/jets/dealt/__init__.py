"""Terrain and missions that are dealt by chance."""

LAST_NUMBER = 9999  # random missions are numbered from 1

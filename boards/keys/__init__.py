"""Drivers that read the six keys."""

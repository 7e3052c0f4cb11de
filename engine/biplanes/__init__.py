"""Biplanes: one plane each, a swinging template, and red or green dice."""

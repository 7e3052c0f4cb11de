"""Tallyho in a browser: one more board, the page around it, and the build of both."""

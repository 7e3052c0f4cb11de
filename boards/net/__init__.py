"""The networks that phones can reach a board on."""

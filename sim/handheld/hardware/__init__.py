"""Stand-ins for a board's chip, buses, displays, keys and radio."""

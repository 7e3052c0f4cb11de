"""Makes the packed font, the sprites and the manual's pictures."""

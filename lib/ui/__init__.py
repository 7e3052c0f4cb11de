"""Drawing and keys, and the widgets that every screen is made of."""

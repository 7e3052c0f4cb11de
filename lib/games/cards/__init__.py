"""The screens that the duel and solo share."""

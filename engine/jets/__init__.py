"""Jets: squads of fighters, secret dials, and pools of dice."""

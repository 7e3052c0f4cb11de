"""The header of a Jets record or mission: squads, stats and scenario."""

"""The duel and the grand melee, as prompts and results put them."""

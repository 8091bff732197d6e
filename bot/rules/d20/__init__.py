"""The d20 joust, duel and grand melee, after Dynasties and Demagogues."""

"""The messages of a tourney."""

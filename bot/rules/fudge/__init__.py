"""The Fudge joust, after White Crow's tournament rules."""

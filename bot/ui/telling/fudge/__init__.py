"""The Fudge joust in words."""

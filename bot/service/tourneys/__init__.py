"""Tourneys, from sign-up to champion. Their bouts are ordinary bouts."""

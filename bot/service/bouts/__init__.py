"""The one lifecycle that every kind of bout shares."""

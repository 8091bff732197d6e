"""`/tourney` and `/gm tourney`."""

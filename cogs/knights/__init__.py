"""`/knight`, `/gm knight` and the rosters."""

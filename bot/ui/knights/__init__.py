"""Knights' cards, forms and rosters."""

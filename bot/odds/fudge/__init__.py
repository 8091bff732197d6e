"""The odds of a Fudge joust, by backward induction with a matrix game at each position."""

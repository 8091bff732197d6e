"""Fights on foot. A duel is a melee of two."""

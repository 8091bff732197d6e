"""Exact chances and best play, built on the rules."""

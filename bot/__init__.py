"""Tiltyard: jousts and tourneys for play-by-post campaigns on Discord."""

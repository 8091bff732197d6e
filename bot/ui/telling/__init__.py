"""Each kind of contest in plain words, for embeds and the terminal alike. No Discord here."""

"""The commands under `/gm`, but for those on knights and tourneys."""

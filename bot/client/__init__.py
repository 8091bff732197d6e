"""The discord.py client, and how interactions reach the cogs and are answered."""

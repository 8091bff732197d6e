"""Handing a member their data, erasing it, and forgetting a server that the bot has left."""

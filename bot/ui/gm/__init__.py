"""What a GM is shown."""

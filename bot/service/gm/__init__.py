"""What a GM can do."""

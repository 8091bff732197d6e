"""Knights: finding, making and changing them."""

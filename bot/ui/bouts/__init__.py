"""The messages of a bout."""

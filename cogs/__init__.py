"""Commands and buttons: each parses, calls one use case, and answers."""

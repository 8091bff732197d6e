"""What runs in the background: the outbox sender and the deadline timer."""

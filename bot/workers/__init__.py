"""Background tasks: the outbox, timers, pictures, backups and the list of servers."""

"""The `tiltyard` command line. Each command imports what it needs when it runs."""

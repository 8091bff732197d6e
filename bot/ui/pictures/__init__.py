"""Pictures as PNG bytes. Drawing holds the GIL, so call it in a worker process."""

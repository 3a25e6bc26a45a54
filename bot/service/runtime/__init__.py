"""What keeps campaigns running: locks and commits, timers, background tasks and worker processes."""

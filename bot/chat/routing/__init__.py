"""From an interaction to its handler, past double taps and stale commands."""

"""Makes a map of a file."""

"""What belongs to a server: its admins' actions, settings, limits, maps and data."""

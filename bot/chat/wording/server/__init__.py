"""A server's settings and its admins' actions in words."""

"""What each user has chosen for themselves, on every server."""

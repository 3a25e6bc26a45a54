"""What several pictures of a game share."""

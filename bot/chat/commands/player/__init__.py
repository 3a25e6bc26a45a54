"""Commands about a player, across their games."""

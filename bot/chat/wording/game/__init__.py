"""A game in words: its orders, pacts, news and status."""

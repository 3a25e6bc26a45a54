"""A tournament's pictures: its bracket, its standings and its champion's card."""

"""Ladders: tournaments that have seasons instead of a draw, and pair their players as they come free."""

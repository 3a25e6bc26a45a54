"""Reads the kinds of file that a map can be made of."""

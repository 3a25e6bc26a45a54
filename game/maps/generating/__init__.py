"""Invents a map from a seed."""

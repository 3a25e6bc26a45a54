"""Suggestions for the commands' options."""

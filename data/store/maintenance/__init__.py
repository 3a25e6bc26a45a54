"""Backing up, checking, repairing and erasing what is stored."""

"""Pixels, colours, shapes and text."""

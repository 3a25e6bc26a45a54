"""Placing the names and figures of territories."""

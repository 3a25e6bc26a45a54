"""Choosing and giving orders, the same by command and by tap."""

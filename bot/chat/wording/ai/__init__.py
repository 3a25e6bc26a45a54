"""The AI leaders' reasons in words."""

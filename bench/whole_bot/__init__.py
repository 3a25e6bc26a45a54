"""How the whole bot answers, idle and under load."""

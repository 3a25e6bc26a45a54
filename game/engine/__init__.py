"""The rules in action: the opening, orders and their effects, turns, pacts and the end."""

"""The top level, which searches among variations of the strategist's plan."""

"""What is kept: the store, and the maps, rule sets, leaders and fonts that ship with the game."""

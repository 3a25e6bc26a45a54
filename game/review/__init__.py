"""Looking back on a finished game, from the records of its rounds. Nothing here needs the game's dice."""

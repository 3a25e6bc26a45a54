"""The screens of a game in play: the war room and all that opens from it."""

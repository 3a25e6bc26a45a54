"""The screens before a game starts: the lobby, its forms and the picking of homes."""

"""The game as Discord sees it: commands, buttons, wording and posts."""

"""Commands for a tournament's entrants and organisers."""

"""Who holds which seat: the lobby, absence, resignation and taking a seat over."""

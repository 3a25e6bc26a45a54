"""The web page, through which a person acts as a member."""

"""Commands for a server's admins, and its maps."""

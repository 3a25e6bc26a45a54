"""Opening games and finding opponents: lobbies, invitations, challenges and regular games."""

"""Finding opponents: invitations, challenges and regular games."""

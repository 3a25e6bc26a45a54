"""What is kept beside the lobbies themselves: invitations, and the schedules of regular games."""

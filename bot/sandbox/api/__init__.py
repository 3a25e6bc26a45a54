"""What the bot talks to: the REST routes and the gateway."""

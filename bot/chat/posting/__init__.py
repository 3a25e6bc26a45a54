"""Public posts: composing them, and sending the outbox."""

"""Reading what is stored: queued posts, past rounds and ratings."""

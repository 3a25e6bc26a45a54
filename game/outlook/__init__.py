"""What a view says of things to come: the odds of attacks, dangers, and ways out of them."""

"""A ladder: who stands where, and who plays whom next. Entrants are numbers, in the order that they first joined."""

"""The channels and threads in which games are played: making, reaching and archiving them."""

"""How AI leaders make and end pacts."""

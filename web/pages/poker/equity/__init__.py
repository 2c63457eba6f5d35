"""Each player's share of the pot."""

"""What every game shares: cards, estimates, errors and jobs. Internal: import from a game."""

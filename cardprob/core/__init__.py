"""What every game shares: cards, counting, estimates, errors, jobs. It is not public."""

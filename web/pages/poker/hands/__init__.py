"""The best five cards of a hand, and how many hands are in each category."""

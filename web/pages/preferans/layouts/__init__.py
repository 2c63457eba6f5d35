"""How the hidden cards lie: splits, and any event with its working."""

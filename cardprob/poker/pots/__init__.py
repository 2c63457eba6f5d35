"""Each player's share of the pot, if all the cards are dealt and nobody folds."""

"""Ten cards in an all-pass: their tricks, and the card to play."""

"""Ten cards in; the worth of every bid out."""

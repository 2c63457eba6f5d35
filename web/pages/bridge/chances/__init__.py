"""The chance of any condition, given the cards in sight; and deals that meet it."""

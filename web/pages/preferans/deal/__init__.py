"""One deal with open cards: what every legal card leads to, and the play so far."""

"""One match, from ratings or chances to its distributions and prices."""

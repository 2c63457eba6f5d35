"""What it is worth to win the bidding at each bid, with ten cards. See docs/solver.md.

In reading order: `turn`, `plans`, `talons`, `dealing`, `deals`, `pilot`, `sample`, `answers`,
`sampling`; and `outs`.
"""

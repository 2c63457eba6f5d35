"""Trains the estimator on deals solved by our own solver. docs/solver.md tells the method.

In reading order: `plans`, `labelling`, `inputs`, `fitting`, `teacher`, `generations`, `export`.
"""

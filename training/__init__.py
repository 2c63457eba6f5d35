"""Trains the estimator on deals solved by our own solver: `python build.py train`."""

"""Equilibrium of two-player games, by counterfactual regret minimisation."""

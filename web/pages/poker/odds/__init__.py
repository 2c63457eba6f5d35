"""Outs, pot odds, and the worth of each way to play."""

"""Trains the engine's network by self-play. docs/engine.md tells the method.

In reading order: `dealing`, `models`, `exploring`, `games`, `losses`, `learner`, `exploiter`.
"""

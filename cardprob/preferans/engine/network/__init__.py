"""The network that values every act from one seat's view. docs/engine.md describes it.

In reading order: `ranks`, `menu`, `observation`, `layers`, `policy`.
"""

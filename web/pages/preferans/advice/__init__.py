"""Twelve cards in; the discard, the contract, the odds and their reasons out."""

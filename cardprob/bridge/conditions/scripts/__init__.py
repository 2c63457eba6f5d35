"""Conditions in the language of `dealer`, Hans van Staveren's hand generator."""

"""Figures and sentences in the user's language, shared by the command line and the page."""

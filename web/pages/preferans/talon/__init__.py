"""What the talon may bring to ten cards."""

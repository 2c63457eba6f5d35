"""What the conditions of preferans and bridge share. Each game adds its own statements."""

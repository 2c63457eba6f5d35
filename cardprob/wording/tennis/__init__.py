"""Tennis in words."""

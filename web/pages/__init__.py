"""One package for each tool."""

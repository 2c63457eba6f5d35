"""What carries the app in a browser: its workers, and both ends of their messages."""

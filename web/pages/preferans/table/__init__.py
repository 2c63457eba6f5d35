"""The table: follow a real deal, play against the engine, or study a record."""

"""The log of a game: store, undo, and who answers a roll."""

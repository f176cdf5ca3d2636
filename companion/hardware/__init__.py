"""The dice and tag readers at this tablet: what is remembered of them, and their live connections."""

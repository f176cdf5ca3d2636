"""The games, pure: no screen, sockets, clock or global randomness."""

"""The app: the only package that knows the other three. Its modules are internal; scripts use the command line."""

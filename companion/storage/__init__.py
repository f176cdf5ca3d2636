"""The data folder, the settings in it, and writing a file whole."""

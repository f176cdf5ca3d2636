"""The table without a toolkit: a Session takes intents, and gives each viewer a View."""

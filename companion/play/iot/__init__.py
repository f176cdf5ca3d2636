"""The presenter of The Internet of Things Board Game."""

"""Renders dice and trains the shipped models: `python -m vision.training`. Never imported at run time."""

"""Frames in; dice and marker readings out."""

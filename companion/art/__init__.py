"""The one description of every tile, card, avatar and token, for paper, Kivy and the browser."""

"""What a camera's readings mean for the open roll. `judge` imports neither NumPy nor OpenCV; no module uses Kivy."""

"""Where Android starts the app."""

import os

from companion.ui.launch import launch

# Beside the app's own folder, which each update empties.
os.environ["COMPANION_DATA_DIR"] = os.path.join(os.environ["ANDROID_PRIVATE"], "data")
launch()

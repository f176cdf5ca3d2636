from companion.ui.feature import Feature, MenuEntry
from rules.words import say

FEATURE = Feature(
    screens={"camera": "companion.ui.camera.page:CameraPage"},
    menu=(MenuEntry(say("Dice camera"), "camera", "camera"),),
    service="companion.ui.camera.service:Camera",
    roll_widget="companion.ui.camera.widgets:RollCamera",
    status_widget="companion.ui.camera.widgets:CameraChip",
)

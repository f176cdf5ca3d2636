from companion.ui.feature import Feature, MenuEntry

FEATURE = Feature(
    screens={"camera": "companion.ui.camera.page:CameraPage"},
    menu=(MenuEntry("Dice camera", "camera", "camera"),),
    service="companion.ui.camera.service:Camera",
    roll_widget="companion.ui.camera.widgets:RollCamera",
    status_widget="companion.ui.camera.widgets:CameraChip",
)

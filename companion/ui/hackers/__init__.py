"""The screens of H.A.C.K.E.R.S."""

from companion.ui.feature import Feature

FEATURE = Feature(
    screens={
        "hackers.setup": "companion.ui.hackers.setup:SetupPage",
        "hackers.table": "companion.ui.hackers.table:TablePage",
        "hackers.rules": "companion.ui.hackers.reference:RulesPage",
        "hackers.draw_map": "companion.ui.hackers.map_editor:MapEditorPage",
    }
)

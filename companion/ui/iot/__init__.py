"""The screens of The Internet of Things Board Game."""

from companion.ui.feature import Feature

FEATURE = Feature(
    screens={
        "iot.setup": "companion.ui.iot.setup_page:SetupPage",
        "iot.table": "companion.ui.iot.table_page:TablePage",
        "iot.rules": "companion.ui.iot.rules_page:RulesPage",
    }
)

from companion.ui.feature import Feature, MenuEntry
from rules.words import say

FEATURE = Feature(
    screens={
        "share": "companion.ui.sync.share_page:SharePage",
        "join": "companion.ui.sync.join_page:JoinPage",
        "scan_invitation": "companion.ui.sync.scan_page:ScanPage",
        "lines": "companion.ui.sync.lines_page:LinesPage",
        "dice_station": "companion.ui.sync.dice_station:DiceStationPage",
    },
    menu=(
        MenuEntry(say("Share this table"), "access-point", "share", needs_table=True),
        MenuEntry(say("Join a table"), "tablet-cellphone", "join"),
    ),
    service="companion.ui.sync.service:Tablets",
    status_widget="companion.ui.sync.status:StatusChip",
)

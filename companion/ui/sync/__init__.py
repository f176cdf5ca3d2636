from companion.ui.feature import Feature, MenuEntry

FEATURE = Feature(
    screens={
        "share": "companion.ui.sync.share_page:SharePage",
        "join": "companion.ui.sync.join_page:JoinPage",
        "scan_invitation": "companion.ui.sync.scan_page:ScanPage",
        "lines": "companion.ui.sync.lines_page:LinesPage",
        "dice_station": "companion.ui.sync.dice_station:DiceStationPage",
    },
    menu=(
        MenuEntry("Share this table", "access-point", "share", needs_table=True),
        MenuEntry("Join a table", "tablet-cellphone", "join"),
    ),
    service="companion.ui.sync.service:Tablets",
    status_widget="companion.ui.sync.status:StatusChip",
)

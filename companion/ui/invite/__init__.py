from companion.ui.feature import Feature, MenuEntry
from rules.words import say

FEATURE = Feature(
    screens={"invite": "companion.ui.invite.page:InvitePage"},
    menu=(MenuEntry(say("Invite phones"), "qrcode", "invite", leads=True),),
    service="companion.ui.invite.service:Phones",
)

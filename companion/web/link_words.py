"""What the page says of its link to the game, when there is no view to say it in."""

from rules.words import say

WORDS: dict[str, str] = {
    "link_connecting": say("Connecting to the table…"),
    "link_offline": say("Not connected. Check the Wi-Fi, and that the host is awake. Trying again…"),
    "link_not_invited": say("This address lets nobody in. Scan the table's QR code, or type its whole address."),
    "link_removed": say("This browser is no longer at the table. To come back, scan the new QR code."),
    "link_full": say("This table has no room for another browser. Trying again…"),
    "link_guesses": say("Too many wrong addresses have been tried. Trying again in a moment…"),
    "link_loading": say("Loading the game. This is slow only the first time."),
    "link_other_tab": say("The game is open in another tab. Tap to play it here instead."),
    "link_unfit": say("This browser cannot hold a game here. It needs an https address, storage and a recent version."),
    "link_unloaded": say("The game could not be loaded. Check the connection, and reload the page."),
    "link_paper": say("Page to print"),
    "link_print": say("Print"),
    "link_save": say("Save"),
    "link_close": say("Close"),
}

"""The rules in our own words, a topic at a time, with a ruling wherever the manual is silent or unclear."""

from typing import NamedTuple


class Topic(NamedTuple):
    title: str
    text: str
    section: str = ""
    keywords: str = ""
    note: str = ""


def _topic(section: str, title: str, keywords: str, rule: str, ruling: str = "", *, setting: str = "") -> Topic:
    """`rule` is the manual's; `ruling` is ours; `setting` is what the table may choose instead."""
    paragraphs = [rule, ruling and f"Our ruling: {ruling}", setting and f"House rules: {setting}"]
    note = "Has a house rule" if setting else ""
    return Topic(title, "\n\n".join(filter(None, paragraphs)), section, keywords, note)


TOPICS = (
    _topic(
        "Overview",
        "The game in a minute",
        "how to play start goal summary",
        "Two to four players are one team. Deploy two Databoxes for each player and you win.\n\n"
        "On your turn take two actions, then roll Security. Find items, trade them for Connectors at the corners "
        "of a tile, and Deploy once the tile has as many Connectors as dots.\n\n"
        "Connectors also carry trouble. A failed Security roll puts Vulnerabilities all along your network, three "
        "Vulnerabilities make a Threat, and every Threat moves the Threat Tracker towards defeat.",
    ),
    _topic(
        "Overview",
        "Winning and losing",
        "victory defeat end ending lose win game over",
        "You win with 4 Databoxes at two players, 6 at three and 8 at four.\n\nYou lose when:\n"
        "• the Threat Tracker reaches its last cell;\n"
        "• every player is Delayed at the same time;\n"
        "• there are more Privacy tokens than players;\n"
        "• there are more Block tokens than players;\n"
        "• a Privacy token stays on the Server for a round.",
        "Whichever comes first ends the game, so the last Databox wins before that turn's Risk Phase. Privacy and "
        "Block tokens are counted separately. A board that can no longer be won earns a warning, not a defeat.",
    ),
    _topic(
        "Setup",
        "Laying the board",
        "tiles layout regular insecure server mix hexagon rotation",
        "The Server goes in the centre. Draw tiles unseen, shuffle them together and lay them in numbered order:\n"
        "• two players: 9 Regular and 3 Insecure, or 8 and 4;\n"
        "• three players: 7 and 5, or 6 and 6;\n"
        "• four players: 19 and 7.\nOnce laid, a tile stays where it is.",
        "The mix with fewer Insecure tiles is the standard game. A tile may face any way.",
        setting="three players may use 18 tiles (13 and 5, or 12 and 6), since the printed 12 may be a misprint.",
    ),
    _topic(
        "Setup",
        "Starting Vulnerabilities",
        "infect infected tiles",
        "Random Regular tiles begin with Vulnerabilities, and the Server never does:\n"
        "• two players: two tiles with 2, two with 1;\n"
        "• three players: two tiles with 2, four with 1;\n"
        "• four players: four tiles with 2, four with 1.",
        "No tile is picked twice.",
    ),
    _topic(
        "Setup",
        "Avatars and the first turn",
        "starting items character first player antivirus order difficulty",
        "Each player takes an avatar, its own items and one Primary item, and stands on the Server. Agree the "
        "difficulty. Whoever ran antivirus software most recently begins, and play goes clockwise.",
        "You choose your Primary item, and it is in addition to anything that your avatar brings.",
    ),
    _topic(
        "Actions",
        "Your turn",
        "phase actions left allowance skip discard bonus extra",
        "Take two actions, then face the Risk Phase. Move, Find, Trade, Rest, Connect, Discard, Resolve and Skip cost "
        "one each, Deploy costs two, and an ability costs what it says. A full Primary item gives one more action.",
        "You may repeat an action. An action gained or lost during the turn counts at once, and those already "
        "taken stand.",
    ),
    _topic(
        "Actions",
        "Move",
        "speed walk travel",
        "Go as many tiles as your Speed, or fewer. Stopping on an Insecure tile adds a roll to your Risk Phase.",
        "You cross tile edges, with or without Connectors, and Speed limits each Move rather than the whole turn. "
        "You may leave a Blocked tile, but not enter one.",
    ),
    _topic(
        "Actions",
        "Find",
        "eye search draw item observation",
        "On a tile with an eye, roll Observation. On a pass draw an Item, and more if the eye has a number.",
        "An eye marked +1 draws two. A failure costs only the action, and a tile never runs out.",
    ),
    _topic(
        "Actions",
        "Connect",
        "connector corner notch printed item blue token connection",
        "You need a Primary item with a free slot and an empty notch on your tile; the board's rim will do. Discard "
        "a Secondary item, or use the item printed at that notch. Put a Connector in the notch and a blue token on "
        "the Primary. Discarding an item onto a printed item's notch earns two tokens.\n\n"
        "Connecting to an Insecure tile means a Risk roll.",
        "A printed item earns one token, and only your own tile's can be used. A token past the last slot is lost. "
        "The Risk roll is made at once for any Connector that touches an Insecure tile; a failure is played out in "
        "full, the Connector stays, and your turn goes on.",
    ),
    _topic(
        "Actions",
        "Deploy",
        "databox dots privacy card first second check",
        "For two actions, on a tile with at least as many Connectors as dots, draw a Privacy card and make its two "
        "checks in order. Fail either and you suffer its Effect. Pass both and you take its reward and place a "
        "Databox. The tracker goes back 1, or 2 on an Insecure tile, and that tile gains no more tokens.",
        "Count the Connectors in the tile's own six notches, whoever placed them. Tokens already there stay, and "
        "still count. A tile takes one Databox, for good; the Server can take one too. A Databox ends an Insecure "
        "tile's extra rolls, and its Connectors still carry a spread. You may try again after a failure.",
    ),
    _topic(
        "Actions",
        "Resolve",
        "clear remove vulnerability threat privacy token attack",
        "On your own tile, take off one Vulnerability with no roll, or make an Attack Roll against one Threat or "
        "Privacy token. Removing a Threat does not move the tracker back.",
    ),
    _topic(
        "Actions",
        "Rest",
        "sanity recover daemon remove",
        "Regain 1 Sanity, and try once to remove each Daemon that you hold.",
        "The manual says “or” in one place and “and” in another; you get both. Sanity may rise above its starting "
        "value, to 8.",
    ),
    _topic(
        "Actions",
        "Trade and Discard",
        "swap give take exchange",
        "Trade: swap any number of items with a player on your tile. Discard: take one of your items out of the game.",
        "Only the active player pays for a Trade. A Primary item keeps its tokens. Daemons and the Social Account "
        "cannot be traded.",
    ),
    _topic(
        "Actions",
        "Abilities",
        "avatar passive incognito unplug vendetta reverb firewall disconnect",
        "An avatar or a card may give an ability, which is used for its cost. A passive one always applies.",
        "You cannot pay with Sanity that you lack. An ability that costs no action can be used once a turn. Go "
        "Incognito is such a one: declare it before rolling, and it skips the whole Risk Phase. Unplug and the "
        "Firewall strip the Connectors from your own tile; Vendetta also Blocks it.",
    ),
    _topic(
        "Dice",
        "Skill rolls",
        "pool security observation coding pass fail check modifier black damage difficulty easy",
        "Throw one d6 for each point of the skill, with items and modifiers added and black tokens taken off. "
        "One 5 or 6 passes.",
        "You always throw at least one die. A skill runs from 0 to 8 and Speed from 1 to 8, but a sum of several "
        "skills has no ceiling. Every held item counts.",
        setting="the manual's easier game passes on a 4 as well. For a harder one, start the tracker above 0.",
    ),
    _topic(
        "Dice",
        "Attack Roll",
        "d20 coding fight hit retreat cost throw again opponent total higher",
        "Throw your Coding dice against a d20. You win if their total is higher, or if the d20 shows 1; a tie loses."
        "\n\nA 19 or 20 hits you whatever your total. Suffer the card's consequence, or if there is none retreat one "
        "tile and lose 1 Sanity or 1 from a skill. If your total was higher even so, you may then throw again.",
        "An ordinary loss costs only the action and any printed Effect. You choose the retreat and the loss. The "
        "second throw is free, at the same target, with the dice that you have left. Against another player, the "
        "card's holder throws Coding and the other the d20.",
    ),
    _topic(
        "Dice",
        "A random tile",
        "d20 number absent",
        "Throw the d20 and take the Regular tile with that number. It is never an Insecure tile.",
        "Throw again if that tile is absent, Blocked or a Databox. After setup the Server can come up. The app makes "
        "this pick for you, at the same odds.",
        setting="an absent number means the next one up, or nothing happens.",
    ),
    _topic(
        "Risk",
        "The Risk Phase",
        "security roll failed risk card insecure double twice paranoia",
        "Roll Security, twice if you stopped a Move on an Insecure tile. For each failure:\n"
        "1. Put a Vulnerability on your tile and on each tile connected to it.\n"
        "2. Draw a Risk card and move the tracker by its number.\n"
        "3. Check each of your items with the card's dice.\n"
        "4. Take its damage, then its other effects, then anything that it asks of other players.",
        "The second roll is due only if your last Move of this turn ended there. Paranoia adds one more. Settle "
        "each roll before the next. A card that hits everyone goes clockwise from you, and moves the tracker once.",
    ),
    _topic(
        "Risk",
        "Item checks",
        "risk check each item pool effect fails",
        "Add up the skills on the Risk card and take off its numbers; one die is the least. Throw that many for each "
        "item in your hand, and for each token on a Primary item. An item that fails sets off its Effect.\n\n"
        "When anything else calls for a check, roll Security once for each item.",
        "The number of dice is fixed before the first check, even if an item is lost on the way. An empty Primary "
        "item needs no roll.",
    ),
    _topic(
        "Risk",
        "Connected tiles and spread",
        "network chain event cascade server relay wave",
        "A failed Risk roll or Privacy roll spreads to connected tiles. Whenever the Server gains a Vulnerability or "
        "a Threat, the tiles connected to it each gain a Vulnerability.",
        "A Connector joins every tile at its corner, and links chain into one network. In one event (a failed Risk "
        "roll, a failed Privacy die, a line of a card) a tile gains one Vulnerability at most, and the Server passes "
        "on only to tiles not yet reached. Nothing else spreads.",
        setting="links do not chain; a tile both adjacent and connected is hit twice; each hit on the Server sends "
        "a wave of its own.",
    ),
    _topic(
        "Risk",
        "Privacy roll",
        "privacy token die adjacent",
        "Throw one die for each Privacy token on the board. If any fails, put a Threat on your own tile, then a "
        "Vulnerability on the tiles adjacent to the failed token and on those connected to it.",
        "Say which die is which beforehand. There is one Threat however many fail, but each failed token spreads. "
        "The token stays, and its own tile gains nothing from it. With no tokens, nothing happens.",
        setting="a Threat for each failed die.",
    ),
    _topic(
        "Risk",
        "Data Leak and Legislation Change",
        "everyone location icon",
        "A Data Leak hits every player, moves the tracker and sets off every Privacy token. Legislation Change places "
        "a Privacy token at random for each card with a Location icon.",
        "For a Data Leak: tracker +1, a Vulnerability on every tile, a random Daemon each, then one Privacy roll by "
        "the player who drew it. Legislation Change counts every player's cards, Smart Phones included, so it can "
        "lose the game at a stroke.",
    ),
    _topic(
        "Tokens",
        "Vulnerabilities and Threats",
        "orange black cube third convert",
        "When a tile gains a third Vulnerability, all three go and a Threat takes their place. Each new Threat moves "
        "the tracker on by 1, and stays until an Attack Roll beats it.",
        "A tile can hold several Threats, and Vulnerabilities beside them. A Threat moves the tracker only as it "
        "arrives. Tokens never run out.",
    ),
    _topic(
        "Tokens",
        "Privacy tokens",
        "server deadline limit round clock",
        "A Privacy token stays until an Attack Roll beats it. You lose if they outnumber the players, or if one is "
        "left on the Server for a round.",
        "Once a token lands on the Server, each player gets one more Actions Phase, and you lose as the last of "
        "those ends. Each token has its own clock.",
    ),
    _topic(
        "Tokens",
        "Block tokens",
        "blocked",
        "A Blocked tile loses its Connectors and gains no more tokens, for the rest of the game. You lose if Blocks "
        "outnumber the players.",
        "Nobody may enter it or connect at its corners, and tokens left on it no longer count. The Server and a "
        "Databox cannot be Blocked.",
    ),
    _topic(
        "Tokens",
        "The Threat Tracker",
        "crumble clock",
        "Cards and new Threats move it on; cards and Databoxes move it back. You lose on its last cell, which is 19 "
        "steps from the start in the standard set.",
        "It never goes below 0.",
    ),
    _topic(
        "Cards",
        "Primary items",
        "smart phone tablet laptop slots failure full bonus",
        "These make connections, as many as they have slots. Each full one gives an extra action every turn, starting "
        "with the turn in which it fills. A token that fails its check moves to a failure slot. When those are all "
        "taken, discard the card and move the tracker on by 1.",
        "A failed token frees its slot, and refilling it restores the bonus. Losing the card leaves its Connectors "
        "on the board. There is no free replacement: Find or Trade for one.",
    ),
    _topic(
        "Cards",
        "Secondary and Tertiary items",
        "spend account buff extra roll colour",
        "A Secondary item raises a skill while held (green Security, blue Observation, orange Coding), and can be "
        "discarded to Connect. A Tertiary item helps while held. Some can be spent at any time, and are then "
        "discarded unless they say otherwise.",
        "Spend between rolls, never in the middle of a spread. An extra roll is declared first: if your next roll "
        "fails, you throw all its dice again.",
    ),
    _topic(
        "Cards",
        "Hand limit and decks",
        "discard overflow reshuffle empty shuffle which card",
        "You may hold five items, unless a card says otherwise.",
        "Draw first, then discard down to the limit, for free and with no Effects. Primary items count; Daemons do "
        "not. An empty deck is made again from its discards, leaving out items removed by the Discard action.",
    ),
    _topic(
        "Cards",
        "Daemons",
        "virus infected legal paranoia curse corner remove",
        "Only another card gives you a Daemon. It works all the time, at the strength of its corner number, and "
        "several add up. Remove one by meeting its condition during a Rest.",
        "“Roll a 6” means that very face on one die, at any difficulty. Virus marks each tile that you enter. If two "
        "set the same value, the lower holds. When no copy is left, you take none.",
    ),
    _topic(
        "Cards",
        "Being Delayed",
        "delay standee flat miss turn",
        "Lay your standee flat. You miss your next Actions Phase but still take its Risk Phase, and then stand up. If "
        "everyone is Delayed at once, you lose.",
        "You finish the current turn first. A second Delay adds nothing.",
    ),
    _topic(
        "Cards",
        "Sanity",
        "zero mad insane",
        "Cards, abilities and hits cost Sanity, and a Rest restores it. The manual does not say what happens at 0.",
        "At 0 you are Delayed, and stand up with 1 Sanity.",
        setting="at 0 nothing happens, you take a Daemon, you are out of the game, or the team loses.",
    ),
)

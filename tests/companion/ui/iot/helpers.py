"""Opens the IoT game in a given position, and plays any command of it by touch."""

import rules
from rules.iot import pools, setup
from rules.iot.engine import open_choice
from rules.iot.layout import tiles_at
from rules.iot.set_files import bundled_set
from rules.iot.state import Settings

GAME = rules.game("iot")
NEW_GAME = "New game: The Internet of Things"
SEATS = [("Ana", "cryp2"), ("Ben", "sp00k"), ("Cy", "duch4mp"), ("Di", "m0th")]


def position(players=3, names=(), **settings):
    """A clean board with the Garage (which has an eye) at 1, and everyone on the Server."""
    game_set = bundled_set()
    mix = setup.MIXES[players][0]
    regular = [tile.id for tile in game_set.tiles.values() if tile.kind == "regular"][: mix.regular]
    insecure = [tile.id for tile in game_set.tiles.values() if tile.kind == "insecure"][: mix.insecure]
    spaces = [setup.server_space(game_set), *(setup.laid(game_set, tile, 0) for tile in regular + insecure)]
    seats = [setup.Seat(name, avatar, "smart-phone") for name, avatar in SEATS[:players]]
    seats = [seat._replace(name=names[index]) if names else seat for index, seat in enumerate(seats)]
    return setup.new_game(game_set, seats, spaces, 1, Settings(**settings))


def open_game(ui, state=None, *commands):
    """`commands` are played before the table opens, so they are not in its history."""
    state = state or position()
    for command in commands:
        state = GAME.play(state, command).state
    ui.app.open_table(ui.app.games.create(GAME, state))
    ui.settle()
    return ui.app.table


def corner(*positions, size=13):
    """The number of the corner that exactly these tiles share."""
    return next(at for at in range(99) if tiles_at(at, size) == tuple(sorted(positions)))


def set_stepper(ui, label, value):
    now = ui.find(f"{label} more" if ui.has(f"{label} more") else f"{label} less").parent.value
    for _ in range(abs(value - now)):
        ui.tap(f"{label} {'more' if now < value else 'less'}")


def answer_roll(ui, good):
    request = ui.app.rolls.request
    if request.outcomes:
        ui.tap(next(outcome.label for outcome in request.outcomes if outcome.good == good))
    elif good:
        ui.tap("All passed")
    else:
        ui.tap(request.groups[0].label, index=0)
        ui.tap("Done")


def touch(ui, command):
    """Does by taps what a bot's command says."""
    state = ui.app.table.state
    player = state.players[command.get("seat", state.turn.seat)]
    match command["do"]:
        case "move":
            ui.tap(f"tile {command['to']}")
        case "connect":
            ui.tap(f"corner {command['corner']}")
            if ui.sees("Connect with what?"):
                held = player.held(command.get("item"))
                ui.tap(f"Discard {state.item(held).name}" if held else "The printed")
        case "resolve":
            ui.tap({"vulnerability": "Clear", "threat": "Attack Threat", "privacy": "Attack Privacy"}[command["token"]])
        case "skip":
            ui.tap("End actions")
        case "discard":
            ui.tap("More…")
            ui.tap("Discard")
            ui.tap(state.item(player.held(command["item"])).name, index=0)
        case "trade":
            ui.tap("Trade")
            if ui.sees("Trade with whom?"):
                ui.tap(state.players[command["partner"]].name)
            for way in ("give", "take"):
                for item in command.get(way, ()):
                    ui.tap(f"{way} {item}")
            ui.tap("Trade")
        case "use_ability":
            ui.tap(command["name"], index=0)
        case "spend":
            if not ui.has(label := f"Spend {state.item(player.held(command['item'])).name}"):
                ui.tap(f"Player {command['seat'] + 1}")
            ui.tap(label, index=0)
            if ui.app.root.dialogs:
                ui.tap(_listed(ui)[command.get("option", 0)])
        case "choose":
            options = open_choice(state).options
            ui.tap(options[command["option"]] if command.get("option") else "App deals", index=0)
        case do:
            ui.tap({"find": "Find", "rest": "Rest", "deploy": "Deploy"}[do])
    if ui.sees("Which way?") or ui.sees("Which Primary item"):
        ui.tap(_listed(ui)[0])


def _listed(ui):
    return ui.controls(ui.layer.body)


def dice(ui, seat, skill):
    return pools.value(ui.app.table.state, seat, skill)

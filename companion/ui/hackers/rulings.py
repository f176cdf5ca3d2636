"""Choosing among the rulings, at setup or in play."""

from functools import partial

from companion.ui.kit import Column, Item, choose
from rules.hackers import Settings
from rules.hackers.rulings import RULINGS, Option, Ruling

_ICONS = {
    "firewalls": "shield",
    "capture": "flag",
    "neutrals": "server",
    "stakes": "sword-cross",
    "transfers": "swap-horizontal-bold",
    "ties": "trophy",
    "links": "lan",
}


class Rulings(Column):
    def __init__(self, settings: Settings) -> None:
        self.chosen: dict[str, str] = {ruling.setting: settings.option(ruling.setting).value for ruling in RULINGS}
        super().__init__(gap=6)
        self._show()

    def _show(self) -> None:
        self.set(*map(self._item, RULINGS))

    def _item(self, ruling: Ruling) -> Item:
        option = ruling.option(self.chosen[ruling.setting])
        varied = option is not ruling.options[0]
        title = f"{ruling.question}: {option.label}"
        ask = partial(self._ask, ruling)
        return Item(title, ask, _ICONS[ruling.setting], option.meaning, name=ruling.question, selected=varied)

    def _ask(self, ruling: Ruling) -> None:
        def choice(option: Option) -> tuple[object, ...]:
            icon = "radiobox-marked" if option.value == self.chosen[ruling.setting] else "radiobox-blank"
            label = option.label + (" (default)" if option is ruling.options[0] else "")
            return label, partial(self._choose, ruling, option), icon, option.meaning

        choose(ruling.question, [choice(option) for option in ruling.options])

    def _choose(self, ruling: Ruling, option: Option) -> None:
        self.chosen[ruling.setting] = option.value
        self._show()

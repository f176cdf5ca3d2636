"""An open question that is not a roll: which card, which tile, which option, or whether the game is lost."""

from functools import partial
from typing import Any

from companion.ui.iot import cards
from companion.ui.kit import Button, Card, Grid, IconButton, Row, Text, Wrap
from companion.ui.top_bar import open_rules
from rules.iot.choices import Choice
from rules.iot.endings import VICTORY
from rules.iot.state import State


class QuestionPanel(Card):
    def __init__(self, app: Any) -> None:
        self.app = app
        super().__init__(outline="accent", pad=(14, 6, 14, 14), gap=6, shown=False, name="Question")

    def show(self, state: State, choice: Choice | None) -> None:
        self.shown = choice is not None
        if choice is not None:
            self.rebuild(choice, partial(self._make, state, choice))

    def _make(self, state: State, choice: Choice) -> list[Any]:
        title, query = f"{state.players[choice.seat].name}: {choice.prompt}", choice.prompt
        if choice.kind == "ending":
            won = getattr(state.steps[-1], "reason", "") == VICTORY
            title, query = "Is the game won?" if won else "Is the game lost?", "victory defeat"
        rules = IconButton("help-circle-outline", partial(open_rules, self.app, query), "Rules for this question")
        make = {"card": self._cards, "ending": self._ending}.get(choice.kind, self._options)
        return [Row(Text(title, "heading"), rules), *make(state, choice)]

    def _answers(self, choice: Choice) -> list[Button]:
        return [
            Button(label, partial(self.app.play, choice.answer(option)), once=True)
            for option, label in choice.options.items()
        ]

    def _options(self, _: State, choice: Choice) -> list[Any]:
        hint = Text("Tap it on the board, or here.", "small", "muted") if choice.kind == "tile" else None
        return [hint, Grid(*self._answers(choice), cell=150, gap=6)]

    def _cards(self, state: State, choice: Choice) -> list[Any]:
        def drawn(card: str) -> None:
            self.app.play(choice.answer(card))

        any_card = partial(cards.pick, choice.prompt, state.set.table(choice.deck).values(), drawn)
        return [
            Grid(*sorted(self._answers(choice), key=lambda button: button.text.casefold()), cell=112, gap=4),
            Wrap(
                Button("New card", partial(cards.enter_in_play, self.app, choice.deck, drawn), "plus", "quiet"),
                Button("Another", any_card, "magnify", "quiet"),
                Button("App deals", partial(self.app.play, choice.answer()), kind="quiet", once=True),
                gap=0,
            ),
        ]

    def _ending(self, _: State, choice: Choice) -> list[Any]:
        end, *play_on = self._answers(choice)
        end.kind = "danger"
        return [
            Text(choice.prompt, color="warn", bold=True),
            Text("If a tap was missed or wrong, undo it or correct the board. Nothing is final yet.", color="muted"),
            Wrap(Button("Undo the last step", self.app.undo, "undo"), *play_on, end),
        ]

"""What this is, and whose work it rests on."""

from importlib.metadata import PackageNotFoundError, version

from companion.storage.paths import data_dir
from companion.ui.kit import Card, Scroll, Text
from companion.ui.page import Page

_GAMES = (
    "The Internet of Things Board Game is by Haider Ali Akmal with Paul Coulton, of Lancaster University, and is "
    "described in the thesis Design by Play (2021).\n\n"
    "H.A.C.K.E.R.S. is a class project published in 2012 on the blogs James Makes Games and Team Studio Bropacity, "
    "with a board credited to James Creavalle. Its combat rule and its maps here are reconstructions."
)
_PARTS = (
    "Kivy, OpenCV, NumPy, SQLite, msgspec, pycrdt, websockets, python-zeroconf, pySerial, fpdf2 and Segno. "
    "Icons: Material Design Icons by Pictogrammers (Apache 2.0). "
    "Fonts: Roboto (Apache 2.0), DejaVu Sans (Bitstream Vera licence) and Noto Sans CJK (SIL Open Font License)."
)


class AboutPage(Page):
    title = "About"

    def build(self) -> None:
        try:
            name = f"Databox Companion {version('databox-companion')}"
        except PackageNotFoundError:  # an Android package carries no metadata
            name = "Databox Companion"
        unofficial = (
            "An unofficial companion for two printed board games. It is not made or endorsed by their designers. "
            "Cards, maps and rulings that they did not publish are ours, and are labelled so."
        )
        stored = f"Games, sets and settings are kept in {data_dir()}. There are no accounts and no tracking."
        self.add(
            Scroll(
                Card(Text(unofficial), title=name),
                Card(Text(_GAMES), title="The games"),
                Card(Text(stored), title="Your data"),
                Card(Text(_PARTS), title="Built with"),
                gap=10,
                pad=16,
                max_width=760,
            )
        )

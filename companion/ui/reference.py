"""A searchable reference, which each game fills with its own topics."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.ui.kit import Card, Chip, Column, IconButton, LazyList, Row, Text, TextField, Wrap
from companion.ui.page import Page


class Topic(NamedTuple):
    title: str
    text: str
    section: str = ""
    keywords: str = ""
    note: str = ""


def search(topics: Sequence[Topic], query: str) -> list[Topic]:
    """The topics that have the most of the query's words, best first. A word in a title counts most."""
    wanted = [word.removesuffix("s") if len(word) > 3 else word for word in _words(query)]
    if not wanted:
        return list(topics)
    scored = []
    for topic in topics:
        fields = [(4, _words(topic.title)), (3, _words(topic.keywords)), (1, _words(f"{topic.section} {topic.text}"))]
        weights = [
            max((weight for weight, words in fields if any(word.startswith(part) for word in words)), default=0)
            for part in wanted
        ]
        scored.append((sum(weight > 0 for weight in weights), sum(weights), topic))
    enough = max(1, max((found for found, _, _ in scored), default=0))
    # A question's whole wording may be the query, so a title that has only some of its words stays in.
    kept = [entry for entry in scored if entry[0] >= enough or (enough < len(wanted) and entry[1] >= 3)]
    return [topic for _, _, topic in sorted(kept, key=lambda entry: -entry[1])]


def _words(text: str) -> list[str]:
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"\w+", plain.casefold())


class ReferencePage(Page):
    title = "Rules"

    def topics(self) -> Sequence[Topic]:
        raise NotImplementedError

    def build(self) -> None:
        self._query = TextField(hint="Search the rules", on_change=self._find, name="Search")
        self._sections = Wrap(gap=6)
        self._results = LazyList(pad=(16, 0, 16, 16), max_width=820)
        clear = IconButton("close", lambda: self.look_up(""), "Clear the search")
        self.add(Row(self._query, clear, pad=(16, 10, 10, 10)), self._results)

    def open(self, query: str = "") -> None:
        self._topics = list(self.topics())
        sections = dict.fromkeys(topic.section for topic in self._topics if topic.section)
        self._sections.set(*(self._section_chip(section) for section in sections))
        self.look_up(query)

    def look_up(self, query: str) -> None:
        self._query.text = query
        self._find(query)

    def _section_chip(self, section: str) -> Chip:
        return Chip(section, color="accent", on_tap=lambda: self.look_up(section))

    def _find(self, query: str) -> None:
        in_section = [topic for topic in self._topics if query and topic.section == query]
        found = in_section or search(self._topics, query)
        rows: list[Any] = [*found] or [Text(f"Nothing mentions “{query}”. Try a shorter word.", color="muted")]
        if in_section or not query or not found:
            rows.insert(0, self._sections)
        self._results.show(rows, lambda row: _card(row) if isinstance(row, Topic) else row)


def _card(topic: Topic) -> Card:
    heading = Column(Text(topic.section, "small", "accent"), Text(topic.title, "heading"), gap=0)
    note = Chip(topic.note, color="warn", max_width=260, lines=2) if topic.note else None
    return Card(Row(heading, note, align="top"), Text(topic.text))

"""The searchable rules."""

from collections.abc import Sequence

from companion.ui.reference import ReferencePage, Topic
from rules.iot.reference import TOPICS


class RulesPage(ReferencePage):
    def topics(self) -> Sequence[Topic]:
        return [Topic(*topic[1:]) for topic in TOPICS]

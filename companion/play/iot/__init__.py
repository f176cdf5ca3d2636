"""The presenter of The Internet of Things Board Game."""

from companion.art import has_help_picture
from companion.play.iot import lesson
from companion.play.iot.presenter import IotPresenter
from companion.play.iot.setup import IotSetup
from companion.play.presenter import Playable, Topic
from rules.iot.reference import TOPICS
from rules.iot.roll_requests import ROLL_KINDS
from rules.iot.state import State
from rules.words import say


def topics(state: State | None) -> list[Topic]:
    return [Topic(*topic, art=f"help/{topic.key}" if has_help_picture(topic.key) else "") for topic in TOPICS]


PLAYABLE: Playable[State] = Playable(
    IotPresenter,
    IotSetup,
    topics,
    ROLL_KINDS,
    say("Work together to deploy Databoxes before the Threats take the house."),
    "hexagon-multiple",
    lesson.beginning,
)

"""Messages for the player. Each is an English string that keeps its template, so that an app can translate it."""

from collections.abc import Mapping


class Message(str):
    template: str
    arguments: Mapping[str, str | int]


def say(template: str, /, **arguments: str | int) -> Message:
    message = Message(template.format_map(arguments))
    message.template, message.arguments = template, arguments
    return message

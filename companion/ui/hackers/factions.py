"""How a faction looks. Its emblem tells it apart where colour cannot."""

from companion.ui import theme

_EMBLEMS = ("ghost", "robot", "spider", "skull")


def emblem(seat: int | None) -> str:
    return "server" if seat is None else _EMBLEMS[seat]


def ink(seat: int | None) -> theme.Rgba:
    return theme.rgba("muted") if seat is None else theme.seat_color(seat)


def tint(color: theme.Color, share: float, ground: theme.Color = "background") -> theme.Rgba:
    """Opaque, so that links do not show through nodes."""
    red, green, blue, _ = (
        a * share + b * (1 - share) for a, b in zip(theme.rgba(color), theme.rgba(ground), strict=True)
    )
    return red, green, blue, 1

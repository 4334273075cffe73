"""What the network is told of the match. It is given the totals only where they help it."""

import msgspec
from msgspec.structs import replace

from hearts.view import SeatView


def for_points(view: SeatView) -> SeatView:
    """The view of a seat that plays for this hand's points alone."""
    return replace(view, totals=msgspec.UNSET)


def briefed(view: SeatView) -> SeatView:
    """The view as the network should be given it."""
    return for_points(view) if view.rules.hands is not None else view

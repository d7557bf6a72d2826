"""Learning a string's colour order from what its owner sees."""

from collections.abc import Sequence
from typing import Literal

from companion.errors import UserError

Seen = Literal["red", "green", "blue", "white", "mixed"]


def corrected_order(order: str, seen: Sequence[Seen]) -> str:
    """`seen` is what lit when red, green and then blue were sent in `order`.

    The last place follows from the others, so a string with no white needs two answers.
    """
    if "mixed" in seen:
        # LEDs that take four bytes each, and are sent three, or the reverse, drift out of step.
        return order.replace("W", "") if "W" in order else f"{order}W"
    letters = [colour[0].upper() for colour in seen]
    if len(set(letters) & set(order)) != len(letters) or len(letters) != len(order) - 1:
        raise UserError("No string shows those colours. Check its wires, and try again.")
    found = dict(zip((order.index(sent) for sent in "RGB"), letters, strict=False))
    [last] = set(order) - set(letters)
    return "".join(found.get(place, last) for place in range(len(order)))

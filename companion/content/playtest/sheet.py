"""A report as one CSV table, which a spreadsheet can filter by its first column."""

from collections.abc import Iterator

from companion.content.playtest.report import Report
from companion.content.playtest.spread import Spread
from companion.files import as_csv

COLUMNS = ("section", "item", "detail", "count", "out_of", "value")

Row = tuple[str, str, str, int | str, int | str, float | str]


def report_as_csv(report: Report) -> bytes:
    return as_csv([COLUMNS, *_rows(report)])


def _rows(report: Report) -> Iterator[Row]:
    who = "bots" if report.bots else "people"
    yield _share("games finished", report.title, who, report.finished, report.games)
    if report.people:
        yield _share("games won by a bot", report.title, who, report.won_by_bots, report.finished)
    for wins in report.wins:
        for section, item, counts in (
            ("wins by seat", "seat", wins.by_seat),
            ("wins by order of play", "player", wins.by_order),
        ):
            for number, count in enumerate(counts, 1):
                yield _share(section, f"{item} {number}", f"of {wins.players}", count, wins.games)
    yield from _spread("turns in a game", report.game_turns)
    yield from _spread("minutes in a game", report.game_minutes)
    yield from _spread("actions in a turn", report.turn_actions)
    yield from _spread("seconds in a turn", report.turn_seconds)
    if report.people:
        yield _share("left early", "players", "", report.left, report.people)
    yield from _spread("left in round", report.left_by_round)
    for space in report.spaces:
        if space.left:
            yield _share("left on space", space.label, space.id, space.left, report.left)
    for space in report.spaces:
        yield _share("landings in a game", space.label, space.id, space.landings, report.games)
    for card in report.cards:
        yield _share("card missed", card.text, card.deck, card.misses, card.tries)
    for stars, count in enumerate(report.stars if report.reviews else (), 1):
        yield _share("ratings", f"stars: {stars}", "", count, len(report.reviews))
    for review in report.reviews:
        yield "review", review.name, review.comment, "", "", review.stars


def _share(section: str, item: str, detail: str, count: int, out_of: int) -> Row:
    return section, item, detail, count, out_of, round(count / out_of, 3) if out_of else ""


def _spread(section: str, spread: Spread | None) -> Iterator[Row]:
    if spread:
        for name in ("least", "median", "mean", "most"):
            yield section, name, "", "", spread.count, getattr(spread, name)
        for each in spread.bins:
            span = f"exactly {each.least}" if each.least == each.most else f"from {each.least} to {each.most}"
            yield _share(section, span, "", each.count, spread.count)

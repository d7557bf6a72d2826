"""What a benchmark is given, and what it reports."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path


@dataclass(frozen=True)
class Run:
    folder: Path
    effort: float = 1.0

    def samples(self, usual):
        return max(1, round(usual * self.effort))


@dataclass(frozen=True)
class Ratio:
    measure: str
    ours: float
    theirs: float
    unit: str
    beside: str
    most: float | None = None
    least: float | None = None

    HEADINGS = ("Measure", "Compared with", "Unit", "Ours", "Theirs", "Ratio", "Target", "Met")

    def cells(self):
        ratio = self.ours / self.theirs
        target = met = ""
        if self.most is not None:
            target, met = f"≤ {self.most:g}", "yes" if ratio <= self.most else "**no**"
        if self.least is not None:
            target, met = f"≥ {self.least:g}", "yes" if ratio >= self.least else "**no**"
        ours, theirs = rounded(self.ours), rounded(self.theirs)
        return self.measure, self.beside, self.unit, ours, theirs, f"{ratio:.2f}", target, met


@dataclass(frozen=True)
class Amount:
    measure: str
    amount: float
    unit: str

    HEADINGS = ("Measure", "Unit", "Amount")

    def cells(self):
        return self.measure, self.unit, rounded(self.amount)


def percentile(samples, percent):
    return sorted(samples)[ceil(len(samples) * percent / 100) - 1]


def rounded(figure):
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def tables(figures):
    lines = []
    for kind in (Ratio, Amount):
        if rows := [figure.cells() for figure in figures if isinstance(figure, kind)]:
            lines += [f"| {' | '.join(cells)} |" for cells in (kind.HEADINGS, *rows)]
            lines.insert(-len(rows), "|---" * len(kind.HEADINGS) + "|")
            lines.append("")
    return "\n".join(lines)

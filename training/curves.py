"""Learning curves, as a table and as a picture."""

import csv
from collections.abc import Sequence
from pathlib import Path

import msgspec
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

COLOUR = "#17694a"
PANELS = {
    "entropy": "Entropy of the policy (nats)",
    "critic": "Critic's squared error",
    "beliefs": "Beliefs' log loss (nats a card)",
    "moons": "Hands with a moon",
}


class Report(msgspec.Struct, frozen=True):
    """A point on the curves. The losses and moons are averages since the last."""

    hands: int
    seconds: float
    cpu_seconds: float
    lead: float  # points a hand ahead of the opponent
    margin: float
    policy: float
    entropy: float
    worth: float
    beliefs: float
    results: float
    critic: float
    outlook: float
    moons: float

    def __str__(self) -> str:
        spent = f"{self.hands:,} hands, {self.seconds:,.0f} s ({self.cpu_seconds:,.0f} s of CPU)"
        return f"{spent}: {self.lead:+.2f} ± {self.margin:.2f} points a hand"


def write_curves(reports: Sequence[Report], opponent: str, folder: Path) -> None:
    with (folder / "curves.csv").open("w", newline="") as file:
        csv.writer(file).writerows([Report.__struct_fields__, *map(msgspec.structs.astuple, reports)])
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    panels = figure.subplot_mosaic([["lead", "lead", "entropy", "critic"], ["lead", "lead", "beliefs", "moons"]])
    for name, title in (PANELS | {"lead": f"Points a hand ahead of {opponent}, with the 95% interval"}).items():
        _plot(panels[name], title, reports, name)
    low, high = ([report.lead + side * report.margin for report in reports] for side in (-1, 1))
    panels["lead"].fill_between([report.hands for report in reports], low, high, color=COLOUR, alpha=0.15, linewidth=0)
    panels["lead"].axhline(0, color="0.4", linewidth=0.8)
    panels["moons"].yaxis.set_major_formatter(PercentFormatter(1))
    figure.supxlabel("Hands played", fontsize=10)
    figure.savefig(folder / "curves.png", dpi=110)


def _plot(axes: Axes, title: str, reports: Sequence[Report], name: str) -> None:
    axes.plot([report.hands for report in reports], [getattr(report, name) for report in reports], ".-", color=COLOUR)
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=8)
    axes.grid(alpha=0.25)

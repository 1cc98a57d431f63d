"""What all marks have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from olslab.arrays import Floats, Indices
from olslab.figures.marks import colours

Values = Floats | Sequence[float]


class Group(NamedTuple):
    """One value of a column, such as setosa of Species."""

    heading: str
    label: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.label}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    """Positions are in the units of the data, sizes in pixels, and words are plain text."""

    name: str = ""
    """What the table of values calls it, and the legend unless `in_legend` is off."""
    in_legend: bool = True
    group: Group | None = None
    """Where the name is a group's. A legend gives the heading once, and then only the labels."""
    colour: str = colours.FIT
    opacity: float = 1
    rows: Indices | None = None
    """The table's row, from 0, that each point or error bar stands for and selects."""
    in_front: bool = False
    """In 3D, whether no surface hides it. The page moves such a mark without redrawing the rest."""
    panel: tuple[int, int] = (0, 1)
    """Which of the frame's axes go across and up. Only a `Matrix` has a choice."""

    @property
    def coordinates(self) -> Sequence[Values]:
        """The x, y and any z of what is drawn. NaN lifts the pen."""
        raise NotImplementedError


def legend_entries(marks: Iterable[Mark]) -> list[tuple[str, Mark | None]]:
    """The words for each mark. Groups come last, after their heading, which has no mark."""
    under: dict[str, list[tuple[str, Mark | None]]] = {"": []}
    for mark in marks:
        heading, label = mark.group or ("", mark.name)
        under.setdefault(heading, [(f"{heading}:", None)]).append((label, mark))
    return [entry for entries in under.values() for entry in entries]


def without_legend(marks: Sequence[Mark]) -> list[Mark]:
    return [replace(mark, in_legend=False) for mark in marks]

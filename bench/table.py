"""What a table is, and how one is written in Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from results import Results


class Role(Enum):
    THRAND = auto()  # another way to do the work in thrand, or the main one
    PEER = auto()  # what one could use instead, so being slower is a loss
    CEILING = auto()  # less work, which bounds the speed
    BASELINE = auto()  # other work of thrand's, for scale


@dataclass(frozen=True)
class Unit:
    name: str
    size: float
    is_time: bool = False


@dataclass(frozen=True)
class Column:
    contender: str
    heading: str
    role: Role
    # Whether a full run may lack it.
    optional: bool = False
    # What replaces the {} in the name of a row's work.
    part: str = ""

    def name(self, work: str) -> tuple[str, str]:
        return work.format(self.part), self.contender


@dataclass(frozen=True)
class Table:
    marker: str
    title: str
    unit: Unit
    columns: Sequence[Column]
    # Each work, and what a reader is to call it.
    rows: dict[str, str]
    transposed: bool = False
    optional_rows: bool = False

    def names(self) -> set[tuple[str, str]]:
        return {column.name(work) for work in self.rows for column in self.columns}

    def missing(self, results: Results) -> Iterator[str]:
        """What a full run has and these results lack. A peer need not do every row."""
        if self.optional_rows:
            return
        for column in self.columns:
            names = [column.name(work) for work in self.rows]
            absent = [name for name in names if name not in results.rates]
            if not column.optional and (column.role is Role.THRAND or absent == names):
                yield from map("/".join, absent)


def digits(x: float) -> str:
    """Three significant digits, or all those before the point."""
    exponent = int(f"{x:.2e}".split("e")[1])
    return f"{x:.{max(0, 2 - exponent)}f}"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 1 else f"{digits(ratio)}×"


def loses(ratio: float) -> bool:
    """Goes by the ratio as it is printed, so that 1.00 is never a loss."""
    return round(ratio, 2) < 1


def cell(table: Table, row: str, column: Column, results: Results) -> str:
    work, _ = name = column.name(row)
    rate = results.rates.get(name)
    if rate is None:
        return ""
    value = results.items.get(work, 1) / rate if table.unit.is_time else rate
    figure = digits(value / table.unit.size)

    if column.role is Role.THRAND:
        peers = [(work, other.contender) for other in table.columns if other.role is Role.PEER]
        lost = any(loses(rate / results.rates[peer]) for peer in peers if peer in results.rates)
        return f"**{figure}**" if lost else figure
    if (work, "thrand") not in results.rates:
        return figure
    ratio = results.rates[work, "thrand"] / rate
    lost = column.role is Role.PEER and loses(ratio)
    return f"{figure} (**{times(ratio)}**)" if lost else f"{figure} ({times(ratio)})"


def markdown(table: Table, results: Results) -> str:
    """Leaves out the rows and columns that have no figure."""
    columns = [c for c in table.columns if any(c.name(w) in results.rates for w in table.rows)]
    if not columns:
        return ""
    headings = [("ceiling: " if c.role is Role.CEILING else "") + c.heading for c in columns]
    grid = [[f"{table.title}, {table.unit.name}", *headings]]
    for work, label in table.rows.items():
        cells = [cell(table, work, column, results) for column in columns]
        if any(cells):
            grid.append([label, *cells])
    if table.transposed:
        grid = [list(line) for line in zip(*grid, strict=True)]
    lines = ["|" + "".join(f" {text} |" if text else " |" for text in line) for line in grid]
    lines.insert(1, "|" + "---|" * len(grid[0]))
    return "\n".join(lines)

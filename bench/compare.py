"""Compare two sets of benchmark results, and flag each loss of more than 3% in thrand's own rows.

Each set is a JSON file, or a folder that is searched for such files. Beside a loss stands how the
other libraries (peers) and the hardware's limits (ceilings) moved at the same work. A row of
thrand's that the later set lacks counts as a loss, unless all of its suite is missing.

The exit status is 0 without a loss, 1 with one, and 2 if the sets cannot be compared.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from layout import SUITES
from results import HARDWARE, ReportError, Results, read
from table import Role

# The share of its speed that a row may lose.
TOLERANCE = 0.03
MACHINE = [name for name in HARDWARE if name != "compiler"]

# A work and a contender.
Name = tuple[str, str]


def is_results(path: Path) -> bool:
    """A build folder has other JSON too, and a filter may leave a program's file empty."""
    return path.is_file() and b'"context"' in path.read_bytes()


def load(path: Path) -> dict[str, Results]:
    files = sorted(filter(is_results, path.rglob("*.json"))) if path.is_dir() else [path]
    if not files:
        raise ReportError(f"{path}: the folder holds no benchmark results")
    return read(files)


def roles(suite: str) -> dict[Name, Role]:
    tables = SUITES[suite].tables if suite in SUITES else []
    return {c.name(work): c.role for table in tables for c in table.columns for work in table.rows}


def differences(old: Results, new: Results) -> dict[str, str]:
    """By name, each fact that both record and that differs."""
    return {
        name: f"the {name} was {value}, and is {new.facts[name]}"
        for name, value in old.facts.items()
        if new.facts.get(name, value) != value
    }


def losses(suite: str, old: Results, new: Results) -> Iterator[str]:
    """Each loss, worst first, with how the other contenders at the same work moved."""
    placed = roles(suite)
    change = {name: new.rates[name] / old.rates[name] - 1 for name in old.rates.keys() & new.rates}
    for name in sorted(change, key=lambda name: (change[name], name)):
        # Rounded, so that a loss of just 3% does not turn on the last bit.
        if placed.get(name, Role.THRAND) is not Role.THRAND or round(change[name], 9) >= -TOLERANCE:
            continue
        beside = [
            f"{role.name.lower()} {other[1]} {change[other]:+.1%}"
            for other, role in placed.items()
            if other[0] == name[0] and other in change and role is not Role.THRAND
        ]
        yield (
            f"{'/'.join(name)}: {change[name]:+.1%},"
            f" from {old.rates[name]:.4g} to {new.rates[name]:.4g} a second"
            f" ({', '.join(beside) or 'no peer or ceiling'})"
        )


def compare(before: dict[str, Results], after: dict[str, Results], any_hardware: bool) -> int:
    """Prints the findings, and returns the number of losses."""
    suites = {
        suite: (before.get(suite, Results()), after.get(suite, Results()))
        for suite in sorted(before.keys() | after.keys())
    }
    shared = sum(len(old.rates.keys() & new.rates) for old, new in suites.values())
    if not shared:
        raise ReportError("the two sets have no benchmark in common")
    for suite, (old, new) in suites.items():
        other = [text for name, text in differences(old, new).items() if name in MACHINE]
        if other and not any_hardware:
            raise ReportError(
                f"the {suite} results are from different hardware: {'; '.join(other)}."
                " To compare them anyway, pass --any-hardware"
            )

    count = 0
    for suite, (old, new) in suites.items():
        lost = list(losses(suite, old, new))
        placed = roles(suite)
        vanished = sorted(old.rates.keys() - new.rates)
        gone = [n for n in vanished if new.rates and placed.get(n, Role.THRAND) is Role.THRAND]
        lost += [f"{'/'.join(name)}: no longer measured" for name in gone]
        count += len(lost)
        findings = {
            "note": list(differences(old, new).values()),
            "vanished": ["/".join(name) for name in vanished if name not in gone],
            "new": ["/".join(name) for name in sorted(new.rates.keys() - old.rates)],
            "LOSS": lost,
        }
        for kind, lines in findings.items():
            for line in lines:
                print(f"{kind}: {suite}: {line}")
    print(f"Results in both sets: {shared}. Losses of more than {TOLERANCE:.0%}: {count}.")
    return count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path, help="the earlier results")
    parser.add_argument("after", type=Path, help="the later results")
    parser.add_argument("--any-hardware", action="store_true", help="allow another GPU or CPU")
    arguments = parser.parse_args()
    try:
        lost = compare(load(arguments.before), load(arguments.after), arguments.any_hardware)
    except (ReportError, OSError) as error:
        print(f"compare.py: {error}", file=sys.stderr)
        return 2
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())

"""Print benchmark results as tables of thrand beside its peers and ceilings, or write the docs.

--write replaces what stands between <!-- begin NAME --> and <!-- end NAME --> in the page, and
draws the charts in plots/ beside it. It needs a full run of each suite that it is given (layout.py
lists them), and leaves the other suites as they are.
"""

import argparse
import sys
from pathlib import Path

from layout import SUITES
from results import VERSIONS, ReportError, Results, read
from table import markdown

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"


def setup(results: Results) -> str:
    """The machine, the versions and the number of repetitions."""
    facts = results.facts
    machine = [facts["GPU"]] if "GPU" in facts else []
    if "CPU" in facts:
        simd = f" with {facts['SIMD']}" if facts.get("SIMD", "scalar") != "scalar" else ""
        count = f", {facts['num_cpus']} processors" if "num_cpus" in facts else ""
        machine.append(facts["CPU"] + simd + count)
    versions = [f"{name} {facts[name]}" for name in VERSIONS if name in facts]
    versions += [facts["compiler"]] if "compiler" in facts else []
    return (
        f"- Machine: {'; '.join(machine)}\n"
        f"- Versions: {', '.join(versions)}\n"
        f"- Repetitions: {' or '.join(map(str, sorted(results.repetitions)))}"
    )


def unplaced(suite: str, results: Results) -> list[tuple[str, str]]:
    placed = {name for table in SUITES[suite].tables for name in table.names()}
    return [name for name in results.rates if name not in placed]


def print_tables(suites: dict[str, Results]) -> None:
    for suite, results in suites.items():
        tables = (markdown(table, results) for table in SUITES[suite].tables)
        print(setup(results), *filter(None, tables), sep="\n\n", end="\n\n")
        for name in unplaced(suite, results):
            print(f"Not in layout.py: {'/'.join(name)}, {results.rates[name]:.4g} a second")


def require_full_run(suite: str, results: Results) -> None:
    if names := unplaced(suite, results):
        raise ReportError("no table in layout.py has " + "; ".join(map("/".join, names)))
    if missing := [name for table in SUITES[suite].tables for name in table.missing(results)]:
        raise ReportError(
            f"the {suite} tables need a full run of {SUITES[suite].sources}, but {len(missing)}"
            f" results are missing, such as {missing[0]}"
        )


def replace_block(text: str, marker: str, block: str) -> str:
    begin, end = f"<!-- begin {marker} -->", f"<!-- end {marker} -->"
    if text.count(begin) != 1 or text.count(end) != 1:
        raise ReportError(f"the page needs one {begin} and one {end}")
    first, last = text.index(begin) + len(begin), text.index(end)
    if last < first or "<!-- " in text[first:last]:
        raise ReportError(f"in the page, {end} must be the next comment after {begin}")
    # A table ends only at a blank line.
    return f"{text[:first]}\n\n{block}\n\n{text[last:]}"


def write_docs(suites: dict[str, Results], page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    for suite, results in suites.items():
        require_full_run(suite, results)
        text = replace_block(text, f"{suite}-setup", setup(results))
        for table in SUITES[suite].tables:
            text = replace_block(text, table.marker, markdown(table, results) or "Not measured.")

    files = {}
    if "gpu" in suites:
        try:
            import charts
        except ImportError as error:
            raise ReportError(f"the charts need Matplotlib: {error}") from error
        for name, (_, description) in charts.CHARTS.items():
            files[page.parent / "plots" / f"{name}.svg"] = charts.draw(name, suites["gpu"])
            text = replace_block(text, f"{name}-chart", f"![{description}](plots/{name}.svg)")
    files[page] = text

    # Nothing is written until all of it is made.
    for path, content in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, encoding="utf-8")
        print(f"Wrote {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+", help="JSON of a program or of peers.py")
    parser.add_argument("--write", action="store_true", help="rewrite the page and the charts")
    parser.add_argument("--page", type=Path, default=PAGE, help="in place of docs/performance.md")
    arguments = parser.parse_args()
    try:
        suites = read(arguments.results)
        if unknown := suites.keys() - SUITES.keys():
            raise ReportError(f"layout.py has no suite named {unknown.pop()}")
        if arguments.write:
            write_docs(suites, arguments.page)
        else:
            print_tables(suites)
    except (ReportError, OSError) as error:
        sys.exit(f"report.py: {error}")


if __name__ == "__main__":
    main()

"""Prints a public header as Doxygen should see it: `python3 filter.py HEADER`.

Plain comments become documentation, and a function object becomes the functions that it stands for.
What is private or in `detail` is left out, but for the members and functions that it makes public.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from outline import Declaration, read_header, visible_from

OBJECT = re.compile(r"inline constexpr\s(?:\w+::)*(\w+)(?:<.*>)?\s(\w+)(?:\{\})?;$", re.DOTALL)
PRIVATE_BASE = re.compile(r"\s:\s(public )?detail::(?:\w+::)*(\w+)[^{]*")
# Specializations of traits, and deduction guides.
PLUMBING = re.compile(r"^struct (detail::|iterator_system<)|^(\w+)\(.*\)\s-> \2<", re.MULTILINE)


def documentation(comment: Iterable[str]) -> Iterator[str]:
    """Escapes all but the text in backticks. Indented lines are shown as they are."""
    yield "/**"
    is_code = False
    for line in (*comment, ""):
        if is_code != line.startswith("  "):
            is_code = not is_code
            yield "@verbatim" if is_code else "@endverbatim"
        if not is_code:
            line = re.sub(r"(`[^`]*`)|([<>&@#%|\\])", lambda m: m[1] or "\\" + m[2], line)
        yield line
    yield "*/"


class Filter:
    def __init__(self, header: Path) -> None:
        self.header = header
        text = header.read_text(encoding="utf-8").splitlines()
        self.preface = [line[3:] for line in takewhile(lambda line: line.startswith("//"), text)]

    def members_of(self, name: str) -> list[Declaration]:
        """The public members of a class and its public bases, without constructors and friends."""
        found = next((each for each in visible_from(self.header) if each.class_name == name), None)
        if found is None:
            return []
        own = [
            each
            for each in found.members or ()
            if not re.search(rf"\bfriend\b|(^|\s){name}\(|& operator=\(", each.code)
        ]
        base = re.search(r"\s:\spublic (?:\w+::)*(\w+)", found.code)
        return own + (self.members_of(base[1]) if base else [])

    def stands_for(self, declaration: Declaration) -> list[Declaration]:
        """The declarations that a user should see in the place of this one."""
        code, comment = declaration.code, declaration.comment
        if (declaration.class_name or "").endswith("_function") or PLUMBING.search(code):
            return []
        if found := OBJECT.match(code):
            calls = [each.code for each in self.members_of(found[1]) if "operator()" in each.code]
            note = (*comment, "", *self.preface, "", "A function object.")
            return [
                Declaration(note, re.sub(r"\)\sconst \{.*", ");", call, flags=re.DOTALL))
                for call in (call.replace("operator()", found[2]) for call in calls)
            ] or [declaration]
        if found := re.match(r"using detail::(\w+);", code):
            scalar = re.compile(rf"template <real T>\n.* {found[1]}\(")
            function = next(each for each in visible_from(self.header) if scalar.match(each.code))
            return [replace(function, comment=comment)]
        if declaration.class_name and (found := PRIVATE_BASE.search(code)):
            inherited = self.members_of(found[2]) if found[1] else []
            members = (*(declaration.members or ()), *inherited)
            return [Declaration(comment, code.replace(found[0], " "), members)]
        return [declaration]

    def lines(self, declarations: Iterable[Declaration]) -> Iterator[str]:
        for declaration in declarations:
            if declaration.namespace is None:
                for each in self.stands_for(declaration):
                    yield from documentation(each.comment) if each.comment else ()
                    code = re.sub(r"\bdetail::", "", each.code)
                    yield re.sub(r"(THRAND_\w+) static", r"static \1", code)
                    if each.members is not None:
                        yield from ("public:", *self.lines(each.members), "};")
                continue
            names = [name for name in declaration.namespace.split("::") if "THRAND_" not in name]
            if "detail" not in names:
                yield "".join(f"namespace {name} {{ " for name in names)
                yield from self.lines(declaration.members or ())
                yield "}" * len(names)

    def text(self) -> str:
        opening, *preface = documentation(self.preface)
        return "\n".join((opening, "@file", *preface, *self.lines(read_header(self.header))))


if __name__ == "__main__":
    print(Filter(Path(sys.argv[1])).text())

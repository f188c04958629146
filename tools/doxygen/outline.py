"""Cuts a header into its declarations. It relies on the line breaks that clang-format makes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
NAMESPACE = re.compile(r"(?:inline )?namespace (.+) \{$")
CLASS = re.compile(r"^(?:class|struct) ([\w:]+)[^;]*?\{$", re.MULTILINE)
# Lines that are no part of any declaration.
ASIDE = re.compile(r"#|THRAND_DETAIL_ANY_SPACE$|THRUST_NAMESPACE_(BEGIN|END)$")


@dataclass(frozen=True)
class Declaration:
    comment: tuple[str, ...]  # its lines, without the slashes
    code: str  # without comments or indentation; for a scope, up to its brace
    members: tuple["Declaration", ...] | None = None  # of a namespace; the public ones of a class

    @property
    def namespace(self) -> str | None:
        found = NAMESPACE.match(self.code)
        return found[1] if found else None

    @property
    def class_name(self) -> str | None:
        found = CLASS.search(self.code) if self.members is not None else None
        return found[1] if found else None


def split_comment(line: str) -> tuple[str, list[str]]:
    code, slashes, comment = line.partition("//")
    is_comment = slashes and "NOLINT" not in comment
    return code.strip(), [comment.removeprefix(" ")] if is_comment else []


def nesting(code: str) -> int:
    bare = re.sub(r'"(\\.|[^"\\])*"', "", code)
    return sum(map(bare.count, "({")) - sum(map(bare.count, ")}"))


def read_scope(lines: Iterator[str], is_public: bool = True) -> Iterator[Declaration]:
    """The public declarations up to the brace that closes the scope."""
    comment: list[str] = []
    code = ""
    for line in lines:
        text, remark = split_comment(line)
        if not code and text in ("}", "};"):
            return
        if text in ("public:", "protected:", "private:"):
            is_public = text == "public:"
            continue
        if not code:
            comment = comment + remark if line.strip() else []
        if not text or ASIDE.match(text):
            continue
        code += ("\n" if code else "") + text
        members = None
        opened = CLASS.search(code)
        if nesting(code) == 1 and (opened or NAMESPACE.match(code)):
            members = tuple(read_scope(lines, not (opened and opened[0].startswith("class"))))
        elif nesting(code) != 0 or text[-1] not in ";}" or re.match(r"requires.*\}$", text):
            continue
        if is_public:
            yield Declaration(tuple(comment), code, members)
        # A row of using-declarations shares one comment.
        comment, code = comment if code.startswith("using detail::") else [], ""


@cache
def read_header(path: Path) -> tuple[Declaration, ...]:
    return tuple(read_scope(iter(path.read_text(encoding="utf-8").splitlines())))


def visible_from(path: Path) -> Iterator[Declaration]:
    """What the namespaces of a header declare, and then those of all that it includes."""

    def flat(declarations: tuple[Declaration, ...]) -> Iterator[Declaration]:
        for each in declarations:
            yield from flat(each.members or ()) if each.namespace else [each]

    headers = [path]
    for header in headers:
        yield from flat(read_header(header))
        for name in re.findall(r"#include <(thrand/.+)>", header.read_text(encoding="utf-8")):
            if INCLUDE / name not in headers:
                headers.append(INCLUDE / name)

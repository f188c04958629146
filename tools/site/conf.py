"""Sphinx's settings for the site. scripts/docs.sh runs it on a copy of the manual.

The Markdown stays plain, so that it reads well in the repository. Tables of contents are added
here: the README's lists of pages give the manual's, and the public headers give the reference's.
"""

import re
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[2]
XML = ROOT / "build" / "site-xml"

# The parts of a header that the reference shows. Private members are not among them.
PUBLIC = (
    "briefdescription detaileddescription innernamespace innerclass define enum"
    " typedef var func public-type public-attrib public-func public-static-attrib"
    " public-static-func"
)

project = html_title = "thrand"
extensions = ["myst_parser", "breathe"]
html_theme = "furo"
html_show_copyright = False
html_copy_source = False
myst_heading_anchors = 3
breathe_projects = {project: str(XML)}
breathe_default_project = project
# Each header opens the namespace again.
suppress_warnings = ["duplicate_declaration.cpp"]
cpp_id_attributes = ["__host__", "__device__"]
cpp_maximum_signature_line_length = 100


def contents(pages: list[str], *options: str) -> str:
    return "\n".join(["", "```{toctree}", *options, "", *pages, "```", ""])


def concepts() -> dict[str, str]:
    """The directives for each header's concepts, which `doxygenfile` leaves out."""
    directives: dict[str, str] = defaultdict(str)
    for path in sorted(XML.glob("concept*.xml")):
        concept = ElementTree.parse(path)
        name = concept.findtext(".//compoundname")
        for location in concept.iter("location"):
            directives[location.attrib["file"]] += f"\n.. doxygenconcept:: {name}\n"
    return directives


def write_reference(app: Sphinx) -> None:
    """Writes a page for each public header, and one for each folder of them."""
    headers = ROOT / "include" / "thrand"
    reference = Path(app.srcdir) / "docs" / "api"
    folders: dict[Path, list[str]] = defaultdict(list)
    of_concepts = concepts()
    for header in sorted(headers.glob("*.hpp")) + sorted(headers.glob("*/*.hpp")):
        name = header.relative_to(headers)
        if name.parts[0] == "detail":
            continue
        page = reference / name.with_suffix(".rst")
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(
            f"{name.name}\n{'=' * len(name.name)}\n\n``#include <thrand/{name}>``\n\n"
            f".. doxygenfile:: thrand/{name}\n   :sections: {PUBLIC}\n"
            + of_concepts[f"thrand/{name}"],
            encoding="utf-8",
        )
        folders[name.parent].append(f"{name.parent}/{name.stem}")
    del folders[Path()]
    for folder, pages in folders.items():
        text = f"# {folder}/\n" + contents(pages, ":maxdepth: 1")
        (reference / f"{folder}.md").write_text(text, encoding="utf-8")


def write_examples(app: Sphinx) -> None:
    """Writes a page for each example, so that a link shows its code."""
    folder = Path(app.srcdir) / "examples"
    for example in [*folder.glob("*.?pp"), *folder.glob("*.py")]:
        language = "python" if example.suffix == ".py" else "cpp"
        example.with_name(f"{example.name}.md").write_text(
            f"---\norphan: true\n---\n# {example.name}\n\n"
            f"```{{literalinclude}} {example.name}\n:language: {language}\n```\n",
            encoding="utf-8",
        )


def add_links(_app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = re.sub(r"\((\.\./examples/\w+\.(?:.pp|py))\)", r"(\1.md)", source[0])
    if page == "docs/api":
        source[0] += contents(["api/*"], ":glob:", ":maxdepth: 2", ":titlesonly:")
    elif page == "index":
        for section in source[0].split("\n### ")[1:]:
            pages = re.findall(r"^\| \[.+?\]\((.+?)\.md\)", section, re.MULTILINE)
            source[0] += contents(pages, ":hidden:", f":caption: {section.splitlines()[0]}")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_reference)
    app.connect("builder-inited", write_examples)
    app.connect("source-read", add_links)

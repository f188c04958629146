"""Runs the Python and C of the manual. A block fenced as `text` is what the one before prints."""

import contextlib
import io
import re

import pytest

from programs import run_program
from targets import ROOT, need

BLOCK = re.compile(
    r"^```(python|c)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)
NEEDS = {
    "torch": "torch-cpu", '"cuda"': "torch-gpu", "cupy": "cupy-gpu", "jax": "jax-cpu",
    "torch_geometric": "torch_geometric",
}  # fmt: skip
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCKS = {page: BLOCK.findall(page.read_text()) for page in PAGES}


def needs_of(code):
    return [target for word, target in NEEDS.items() if word in code]


@pytest.mark.parametrize(
    "page, number",
    [(page, i) for page, blocks in BLOCKS.items() for i in range(len(blocks))],
    ids=lambda x: getattr(x, "name", x),
)
def test_a_block_prints_what_its_page_shows(page, number, tmp_path):
    language, code, shown = BLOCKS[page][number]
    if language == "c":
        (tmp_path / "main.c").write_text(code)
        assert run_program(tmp_path / "main.c", tmp_path).decode() == shown
        return
    for target in needs_of(code):
        need(target)
    # A block may use what those before it have imported, and their key.
    names = {}
    exec("import numpy as np, thrand; key = thrand.Key(42)", names)
    if "torch" in code:
        names["torch"] = need("torch-cpu")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    assert printed.getvalue() == shown

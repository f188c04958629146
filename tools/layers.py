"""Check that thrand's includes run one way. docs/architecture.md explains the layers.

Every `#include` counts, whatever condition it stands under.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# The folders of detail/. Each may reach only those before it, also through public headers.
LAYERS = [
    "base", "math", "keys", "distributions", "sequence", "simd", "fusion", "runtime", "kernels",
    "iterators", "memory", "views", "algorithms", "sampling", "graph",
]  # fmt: skip

# For public headers: the last layer that they may reach, and the public folders that they may not.
# The first pattern that matches counts.
PUBLIC_LIMITS = {
    "thrand.hpp": ("graph", ""),
    "random/sobol.hpp": ("algorithms", "graph"),
    "graph/*": ("graph", ""),
    "algorithms/*": ("sampling", "graph"),
    "views/*": ("views", "graph algorithms"),
    "random/device_generator.hpp": ("memory", "graph algorithms"),
    "random/shuffle_iterator.hpp": ("sampling", "graph algorithms views memory execution"),
    "memory/*": ("memory", "graph algorithms views random distributions"),
    "execution/*": ("memory", "graph algorithms views random distributions"),
    "*": ("iterators", "graph algorithms views memory execution"),
}

# What a user's own kernel needs.
CORE = [
    "config.hpp", "half.hpp", "math.hpp", "distributions/*", "random/brownian_bridge.hpp",
    "random/draws.hpp", "random/element_engine.hpp", "random/engine.hpp", "random/generator.hpp",
    "random/key.hpp", "random/pcg32.hpp", "random/philox.hpp",
]  # fmt: skip
# Views of tables in device memory, which belong to one back end.
NOT_CORE = ["distributions/alias_distribution.hpp", "distributions/piecewise_distribution.hpp"]
CORE_LAST_LAYER = "simd"
# All else that the core may include.
CORE_OUTSIDE = ["cuda/std/*"]
# The halves of the core that NVRTC never reads.
HOST_HALVES = {
    "detail/base/standard.hpp": ["cmath", "concepts", "cstd*", "cstring", "type_traits", "utility"],
    "detail/simd/*": ["concepts", "cstd*", "cstring", "limits", "type_traits", "utility"],
    "detail/base/require.hpp": ["stdexcept"],
    "detail/base/cuda/modules.hpp": ["atomic", "cstdint", "mutex"],
    "detail/base/cuda/record_fault.hpp": ["cstdint", "cuda_runtime.h"],
    "detail/simd/simd_level.hpp": ["atomic"],
}

Includes = Mapping[str, list[str]]


def matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def rank(header: str) -> int:
    """The number of a private header's layer, and -1 for any other header."""
    folders = header.split("/")[:-1]
    is_in_layer = len(folders) > 1 and folders[0] == "detail" and folders[1] in LAYERS
    return LAYERS.index(folders[1]) if is_in_layer else -1


def chains_from(starts: list[str], own: Includes, through: str = "") -> dict[str, str]:
    """A shortest chain of includes to each header reached, by way of those that match `through`."""
    chains = {header: header for header in starts}
    queue = list(starts)
    for at in queue:
        for name in own.get(at, []):
            if name not in chains:
                chains[name] = f"{chains[at]} -> {name}"
                if re.match(through, name):
                    queue.append(name)
    return chains


def layer_problems(header: str, own: Includes) -> Iterator[str]:
    """A private header answers for what it includes, so a wrong include is named once."""
    if header.startswith("detail/"):
        last = rank(header)
        if last < 0:
            yield f"in no layer: {header}"
            return
    else:
        layer, folders = next(v for k, v in PUBLIC_LIMITS.items() if fnmatch(header, k))
        last = LAYERS.index(layer)
        chains = chains_from([header], own)
        wrong = [chain for name, chain in chains.items() if name.split("/")[0] in folders.split()]
        yield from (f"reaches a later public folder: {chain}" for chain in wrong[:1])
    chains = chains_from([header], own, through="(?!detail/)")
    wrong = [chain for name, chain in chains.items() if rank(name) > last]
    yield from (f"reaches a later layer: {chain}" for chain in wrong[:1])


def core_problems(own: Includes, includes: Includes) -> Iterator[str]:
    core = [header for header in sorted(own) if matches(header, CORE) and header not in NOT_CORE]
    allowed_layers = "|".join(LAYERS[: LAYERS.index(CORE_LAST_LAYER) + 1])
    inside = f"(?!detail/)|detail/({allowed_layers})/"
    for name, chain in chains_from(core, own, through=inside).items():
        if not re.match(inside, name):
            yield f"the core reaches a later layer: {chain}"
            continue
        allowed = ["thrand/*", *CORE_OUTSIDE]
        allowed += [n for half, names in HOST_HALVES.items() if fnmatch(name, half) for n in names]
        for other in includes.get(name, []):
            if not matches(other, allowed):
                yield f"the core includes <{other}>: {chain}"


def problems(headers: Mapping[str, str]) -> Iterator[str]:
    """Given the text of each header, by its name under thrand/."""
    includes, own = {}, {}
    for header, text in sorted(headers.items()):
        names = re.findall(r"^\s*#\s*include\s*(\S+)", text, re.MULTILINE)
        yield from (f"write {n} as <thrand/...>: {header}" for n in names if n[0] != "<")
        includes[header] = [name.strip("<>") for name in names if name[0] == "<"]
        own[header] = [n.removeprefix("thrand/") for n in includes[header] if n[:7] == "thrand/"]
        yield from (f"no such header: {header} -> {n}" for n in own[header] if n not in headers)
    try:
        TopologicalSorter(own).prepare()
    except CycleError as error:
        yield "a cycle: " + " -> ".join(reversed(error.args[1]))
    for header in own:
        yield from layer_problems(header, own)
    yield from core_problems(own, includes)


def read_headers() -> dict[str, str]:
    public = ROOT / "include" / "thrand"
    paths = {path.relative_to(public): path for path in public.rglob("*.*")}
    paths |= {path.relative_to(ROOT): path for path in (ROOT / "detail").rglob("*.*")}
    return {str(name): path.read_text(encoding="utf-8") for name, path in paths.items()}


if __name__ == "__main__":
    headers = read_headers()
    if found := list(problems(headers)):
        sys.exit("\n".join(found))
    print(f"Each of {len(headers)} headers keeps to its layer.")

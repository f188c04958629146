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

# The public folders that a public header must not reach. The first pattern that matches counts.
PUBLIC_LIMITS = {
    "thrand.hpp": "",
    "graph/*": "",
    "algorithms/*": "graph",
    "views/*": "graph algorithms",
    "random/device_generator.hpp": "graph algorithms",
    "memory/*": "graph algorithms views random distributions",
    "execution/*": "graph algorithms views random distributions",
    "*": "graph algorithms views memory execution",
}

# What a user's own kernel needs.
CORE = [
    "config.hpp", "half.hpp", "math.hpp", "distributions/*", "random/draws.hpp",
    "random/element_engine.hpp", "random/engine.hpp", "random/generator.hpp", "random/key.hpp",
    "random/pcg32.hpp", "random/philox.hpp",
]  # fmt: skip
# A view of a table in device memory, which belongs to one back end.
NOT_CORE = ["distributions/alias_distribution.hpp"]
CORE_LAST_LAYER = "simd"
# All else that the core may include.
CORE_OUTSIDE = [
    "cuda/std/*", "cmath", "concepts", "cstddef", "cstdint", "cstring", "limits", "type_traits",
    "utility",
]  # fmt: skip
# The host's halves of the core: throwing, listing the fault records, and choosing a SIMD level.
HOST_HALVES = {
    "detail/base/require.hpp": ["stdexcept"],
    "detail/base/cuda/modules.hpp": ["atomic", "mutex"],
    "detail/base/cuda/record_fault.hpp": ["cuda_runtime.h"],
    "detail/simd/simd_level.hpp": ["atomic"],
}

Headers = Mapping[str, str]  # the text of each, by its name under thrand/


def matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def rank(header: str) -> int:
    """The number of a private header's layer, and -1 for any other header."""
    folders = header.split("/")[:-1]
    is_in_layer = len(folders) > 1 and folders[0] == "detail" and folders[1] in LAYERS
    return LAYERS.index(folders[1]) if is_in_layer else -1


def chains_from(header: str, own: Mapping[str, list[str]]) -> dict[str, str]:
    """For each header that this one reaches, itself too, a shortest chain of includes."""
    chains = {header: header}
    queue = [header]
    for at in queue:
        for name in own.get(at, []):
            if name not in chains:
                chains[name] = f"{chains[at]} -> {name}"
                queue.append(name)
    return chains


def problems(headers: Headers) -> Iterator[str]:
    includes = {
        header: re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', text, re.MULTILINE)
        for header, text in headers.items()
    }
    own = {
        header: [name.removeprefix("thrand/") for name in names if name.startswith("thrand/")]
        for header, names in includes.items()
    }
    try:
        TopologicalSorter(own).prepare()
    except CycleError as error:
        yield "a cycle: " + " -> ".join(reversed(error.args[1]))

    for header in sorted(headers):
        chains = chains_from(header, own)
        yield from (f"no such header: {header} -> {n}" for n in own[header] if n not in headers)
        if not header.startswith("detail/"):
            limit = next(v for k, v in PUBLIC_LIMITS.items() if fnmatch(header, k)).split()
            wrong = [name for name in chains if name.split("/")[0] in limit]
            yield from (f"reaches a later public folder: {chains[name]}" for name in wrong[:1])
        elif rank(header) < 0:
            yield f"in no layer: {header}"
        else:
            wrong = [name for name in chains if rank(name) > rank(header)]
            yield from (f"reaches a later layer: {chains[name]}" for name in wrong[:1])

        if matches(header, CORE) and header not in NOT_CORE:
            for name, chain in chains.items():
                if rank(name) > LAYERS.index(CORE_LAST_LAYER):
                    yield f"the core reaches a later layer: {chain}"
                allowed = ["thrand/*", *CORE_OUTSIDE, *HOST_HALVES.get(name, [])]
                for other in includes.get(name, []):
                    if not matches(other, allowed):
                        yield f"the core includes <{other}>: {chain}"


def read_headers() -> Headers:
    public = ROOT / "include" / "thrand"
    paths = {path.relative_to(public): path for path in public.rglob("*.hpp")}
    paths |= {path.relative_to(ROOT): path for path in (ROOT / "detail").rglob("*.hpp")}
    return {str(name): path.read_text(encoding="utf-8") for name, path in paths.items()}


if __name__ == "__main__":
    headers = read_headers()
    if found := list(problems(headers)):
        sys.exit("\n".join(found))
    print(f"Each of {len(headers)} headers keeps to its layer.")

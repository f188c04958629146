"""The tables of docs/performance.md. Every benchmark needs a row and a column in one of them."""

from dataclasses import dataclass, replace
from functools import partial

from table import Column, Role, Table, Unit
from tensor_peers import BLOCKS, KEYED_ROWS, LOGITS, REDUCED_ROWS


@dataclass(frozen=True)
class Suite:
    # The commands whose results it needs.
    sources: str
    tables: list[Table]


own = partial(Column, role=Role.THRAND)
peer = partial(Column, role=Role.PEER)
ceiling = partial(Column, role=Role.CEILING)
baseline = partial(Column, role=Role.BASELINE)

BILLIONS, MILLIONS = Unit("G/s", 1e9), Unit("millions a second", 1e6)
MS, US, NS = Unit("ms", 1e-3, True), Unit("µs", 1e-6, True), Unit("ns", 1e-9, True)

THRAND = own("thrand", "thrand")
CURAND = peer("curand", "cuRAND")
TORCH = peer("torch", "PyTorch")
MULTINOMIAL = peer("torch", "`torch.multinomial`")
PACKET_KERNEL = peer("packet kernel", "packet kernel")
MEMSET = ceiling("memset", "`cudaMemset`")
COPY = ceiling("device copy", "a device copy")
GATHER = ceiling("random gather", "a random gather")
POOL = own("thrand", "`uvector` on `pool_resource`")
RMM = peer("RMM", "`rmm::device_uvector` on RMM's pool", optional=True)

BASICS = ("uniform float", "uniform double", "normal float", "normal double")

FAMILIES = Table(
    "families",
    "fill",
    BILLIONS,
    [THRAND, TORCH, peer("cupy", "CuPy"), CURAND, MEMSET],
    {
        "fill int below 1000003": "`int` below 1000003",
        "fill exponential": "exponential",
        "fill lognormal": "lognormal",
        "fill cauchy": "Cauchy",
        "fill normal, parameters by column": "normal, a mean and deviation for each column",
        "fill normal within 2 deviations": "normal within 2 deviations",
        "fill normal beyond 1 deviation": "normal beyond 1 deviation",
        "fill gamma(2.5)": "gamma(2.5)",
        "fill gamma(2.5), a shape for each": "gamma(2.5), a shape read for each element",
        "fill gamma(2.5) double": "gamma(2.5) in double",
        "fill gamma(0.5)": "gamma(0.5)",
        "fill beta(2, 5)": "beta(2, 5)",
        "fill von_mises(0, 2)": "von Mises(0, 2)",
        "fill poisson(10)": "Poisson(10)",
        "fill poisson(10), a mean for each": "Poisson(10), a mean read for each element",
        "fill poisson(1000)": "Poisson(1000)",
        "fill binomial(100, 0.3)": "binomial(100, 0.3)",
        "fill binomial(10000, 0.3)": "binomial(10000, 0.3)",
        "fill geometric(0.2)": "geometric(0.2)",
        "fill geometric(1e-5)": "geometric(1e-5)",
        "fill hypergeometric(400, 600, 300)": "hypergeometric(400, 600, 300)",
        "fill zipf(2)": "Zipf(2)",
    },
)

THROUGHPUT = [
    Table("fills", "fill", BILLIONS, [THRAND, CURAND, MEMSET], {f"fill {x}": x for x in BASICS}),
    Table(
        "sums",
        "sum of squares",
        BILLIONS,
        [THRAND, CURAND, peer("hand-written", "hand-written")],
        {f"sum of squares {x}": x for x in BASICS},
    ),
    Table(
        "latency",
        "latency",
        US,
        [THRAND, CURAND, ceiling("empty launch", "an empty launch")],
        {
            "reseed, draw 1024, wait": "reseed, draw 1024 normals, wait",
            "fused sum of 1024": "fused sum of 1024, to the host",
        },
    ),
    Table(
        "other-fills",
        "other fills",
        BILLIONS,
        [THRAND, TORCH, MEMSET],
        {
            "fill uniform float, PCG": "uniform float from PCG",
            "fill uniform half": "uniform half",
            "fill normal half": "normal half",
            "fill normal bfloat16": "normal bfloat16",
            "fill bernoulli": "Bernoulli",
            "fill bernoulli as float": "Bernoulli, to an array of `float`",
            "fill normal float as double": "normal float, to an array of `double`",
            "fill normal float backwards": "normal float, through a `reverse_iterator`",
        },
    ),
    Table(
        "unaligned",
        "fills that are not aligned",
        BILLIONS,
        [THRAND, baseline("aligned", "thrand, aligned"), TORCH, MEMSET],
        {
            f"fill {name.lower()}, odd {part}": f"{name}, {where}"
            for name in ("uniform float", "normal float", "Bernoulli")
            for part, where in (("start", "from element 1"), ("output", "to `out + 1`"))
        },
    ),
    Table(
        "eight-rounds",
        "with `philox8_key`",
        BILLIONS,
        [THRAND, CURAND, peer("hand-written", "hand-written"), MEMSET],
        {
            f"{work} {x} float, 8 rounds": f"{work}, {x} float"
            for work in ("fill", "sum of squares")
            for x in ("uniform", "normal")
        },
    ),
    Table(
        "with-data",
        "with stored floats",
        BILLIONS,
        [THRAND, COPY, ceiling("reading the data", "reducing the floats alone")],
        {
            "dropout float": "dropout by `thrust::transform`",
            "inner product with data": "inner product with uniforms",
        },
    ),
    Table(
        "own-kernels",
        "normals in your own kernel",
        BILLIONS,
        [
            own("thrand", "one at a time"),
            own("for_each", "by `for_each`"),
            peer("curand", "`curand_normal4`"),
        ],
        {f"{n} normals a thread": f"{n} a thread" for n in (4, 16, 252)},
    ),
    FAMILIES,
    Table(
        "poisson-calls",
        "call on Poisson(10)",
        BILLIONS,
        [own("thrand", "on the iterator"), peer("fill first", "fill, then call")],
        {
            f"{call} of poisson(10)": f"`thrust::{call}`"
            for call in ("reduce", "inclusive_scan", "unique_copy")
        },
    ),
]

PIPELINES = [
    Table(
        "pipelines",
        "pipeline",
        BILLIONS,
        [THRAND, PACKET_KERNEL, COPY],
        {
            "moments of payoffs": "`moments` of a European option's payoffs",
            "sum of payoffs": "`sum` of the same",
            "count of points in a circle": "`count` of points in a circle",
            "histogram of normals": "`histogram` of normals, 256 bins",
            "scan of normals": "`inclusive_scan` of normals",
            "copy of the positive normals": "`copy` of the positive normals",
            "dropout": "dropout",
            "bootstrap": "bootstrap, 2^20 resamples of 1024",
            "random projection": "random projection, 2^20 rows of 1024",
        },
    ),
    Table(
        "asian",
        "Asian option",
        BILLIONS,
        [
            THRAND,
            PACKET_KERNEL,
            peer("kernel on cuRAND's Philox", "kernel on cuRAND's Philox, `curand_normal4`"),
            peer(
                "the same on XORWOW, seeding not counted",
                "kernel on cuRAND's XORWOW, its seeding not counted",
            ),
            peer("jax", "JAX"),
            TORCH,
        ],
        {"Asian option": "steps of a pair"},
        transposed=True,
    ),
    Table(
        "means",
        "float uniforms to the host",
        MS,
        [own("thrand", f"`{consumer}`", part=consumer) for consumer in ("sum", "moments")],
        {f"{{}} of {10**power} uniforms": f"1e{power}" for power in (8, 9, 10, 11)},
        transposed=True,
    ),
]

SAMPLING = [
    Table(
        "shuffles",
        "`shuffle_copy`",
        BILLIONS,
        [THRAND, peer("thrust", "`thrust::shuffle_copy`"), GATHER],
        {f"shuffle {n} words": f"{n} words" for n in ("2^28", "2^27+1")},
    ),
    Table(
        "permutations",
        "a permutation",
        BILLIONS,
        [THRAND, peer("torch", "`torch.randperm`")],
        {f"permutation of {n} indices": f"{n} indices" for n in ("2^28", "2^27+1")},
    ),
    Table(
        "row-shuffles",
        "`shuffle_rows_copy`",
        BILLIONS,
        [THRAND, TORCH, COPY],
        {f"shuffle rows of {n} floats": f"{n} floats a row" for n in (256, 101)},
    ),
    Table(
        "alias-tables",
        "alias tables",
        BILLIONS,
        [THRAND, MULTINOMIAL, CURAND, MEMSET],
        {
            "2^26 draws from 2^20 weights": "2^26 draws from 2^20 weights, table included",
            "fill poisson(10) from a table": "Poisson(10) as `int`, table included",
            "fill poisson(1000) from a table": "Poisson(1000) as `int`, table included",
            "table of 2^20 weights": "building a table from 2^20 weights",
            "table of 2^26 weights": "building a table from 2^26 weights",
        },
    ),
    Table(
        "samples",
        "without replacement",
        BILLIONS,
        [THRAND, MULTINOMIAL],
        {f"2^{bits} of 2^24 weights": f"2^{bits} of 2^24, by weight" for bits in (4, 16, 22)},
    ),
    Table(
        "row-samples",
        "10 from each row of 2^26 elements",
        BILLIONS,
        [
            own("thrand", "thrand, by weight", part="by weight"),
            replace(MULTINOMIAL, part="by weight"),
            own("thrand", "thrand, evenly", part="each"),
        ],
        {
            "10 {} from rows of 64": "64 a row",
            "10 {} from rows of 1024": "1024 a row",
            "10 {} from rows of 4194304": "2^22 a row",
            "10 {} from uneven rows": "uneven rows",
        },
    ),
]

GRAPHS = [
    Table(
        "edges",
        "edges written",
        BILLIONS,
        [THRAND, MEMSET],
        {
            "R-MAT edges": "R-MAT, scale 24",
            "R-MAT edges, scrambled": "the same, scrambled",
            "R-MAT edges, scale 40": "R-MAT, scale 40, 64-bit ids",
            "uniform edges": "uniform",
        },
    ),
    Table(
        "graph-times",
        "on the whole graph",
        MS,
        [THRAND],
        {
            "CSR from 2^28 edges": "building the CSR",
            "2^24 negative edges": "drawing 2^24 negative edges",
        },
    ),
    Table(
        "walks",
        "steps of walks",
        BILLIONS,
        [THRAND, baseline("uniform walks", "thrand's uniform walks"), GATHER],
        {
            "uniform walks": "uniform",
            "uniform walks, undirected": "uniform, undirected",
            "weighted walks": "weighted",
            "node2vec walks": "node2vec, `p` = 0.5 and `q` = 2",
            "node2vec walks, undirected": "the same, undirected",
        },
    ),
    Table(
        "batches",
        "batch",
        US,
        [THRAND, TORCH],
        {"batch, uniform": "uniform"},
    ),
    Table(
        "batch-kinds",
        "batch",
        US,
        [THRAND, baseline("uniform", "a uniform batch")],
        {
            "batch, with replacement": "with replacement",
            "batch, weighted": "weighted",
            "batch, weighted with replacement": "weighted, with replacement",
            "batch, disjoint": "disjoint",
            "batch, temporal": "temporal",
            "batch, most recent": "temporal, most recent",
            "batch, pinned": "from pinned host memory",
        },
    ),
    Table(
        "links",
        "1,024 links",
        US,
        [own("thrand", "`sample_links`"), baseline("plain", "`sample_neighbors`")],
        {"links": "no negatives", "links with negatives": "2 negatives each"},
    ),
    Table(
        "batch-growth",
        "batch",
        US,
        [own("thrand", "20 million vertices"), baseline("a tenth", "2 million vertices")],
        {"batch, even degrees": "uniform"},
    ),
]

MEMORY = [
    Table(
        "workflow",
        "workflow",
        US,
        [
            POOL,
            own("uvector on the default pool", "`uvector` on the default resource"),
            own("device_vector on the pool", "`device_vector` on `pool_resource`"),
            peer("cudaMallocAsync", "`cudaMallocAsync`"),
            RMM,
            peer("device_vector", "`thrust::device_vector`"),
            ceiling("preallocated", "preallocated buffers"),
        ],
        {f"workflow, 1e{power}": f"1e{power} elements" for power in (5, 6, 7, 8)},
        transposed=True,
    ),
    Table(
        "make-and-drop",
        "make and drop",
        NS,
        [
            POOL,
            own("thrand on a foreign stream", "the same, on a stream that thrand does not own"),
            peer("cudaMallocAsync", "`cudaMallocAsync` and `cudaFreeAsync`"),
            RMM,
        ],
        {f"make and drop, {n} live": f"{n:,} live blocks" for n in (0, 1000, 100_000)},
        transposed=True,
    ),
    Table(
        "vector-copy",
        "copy",
        BILLIONS,
        [THRAND, peer("cudaMemcpyAsync", "`cudaMemcpyAsync`")],
        {"copy a vector of int": "a `uvector` of 2^28 `int`"},
    ),
]

CPU = [
    Table(
        "one-core",
        "one core",
        MILLIONS,
        [
            THRAND,
            own("AVX2 path", "held to AVX2", optional=True),
            own("SSE2 path", "held to SSE2", optional=True),
            own("scalar path", "held to scalar", optional=True),
            peer("std", "`<random>`"),
            peer("numpy", "NumPy"),
        ],
        {
            "64 raw bits": "64 raw bits",
            "uniform float": "uniform float",
            "uniform float, Philox 8": "uniform float from `philox8_key`",
            "uniform float, PCG": "uniform float from PCG",
            "normal float": "normal float",
            "normal double": "normal double",
            "int below 1000003": "`int` below 1000003",
            "exponential": "exponential",
            "gamma(2.5)": "gamma(2.5)",
            "beta(2, 5)": "beta(2, 5)",
            "student_t(5)": "Student's t(5)",
            "poisson(10)": "Poisson(10)",
            "poisson(1000)": "Poisson(1000)",
            "poisson(10), a mean for each": "Poisson(10), a mean read for each element",
            "binomial(100, 0.3)": "binomial(100, 0.3)",
        },
    ),
    Table(
        "threads",
        "sum of squares of 2^26 float normals",
        BILLIONS,
        [THRAND, baseline("one thread", "on one thread")],
        {f"sum of squares normal float, {2**n} threads": f"{2**n} threads" for n in range(1, 13)},
        transposed=True,
        optional_rows=True,
    ),
]

THRUST_CALLS = [
    "reduce", "count_if", "max_element", "minmax_element", "any_of", "equal", "inclusive_scan",
    "transform_inclusive_scan", "inclusive_scan_by_key", "inclusive_scan_by_key, stored keys",
    "reduce_by_key", "copy_if", "copy_if, as the stencil", "copy_if, as the stencil of an array",
    "partition_copy", "unique_copy", "transform", "transform_if", "replace_copy_if",
    "adjacent_difference", "scatter", "gather, as the map",
]  # fmt: skip
CUB_CALLS = [
    "DeviceReduce::Sum", "DeviceReduce::Sum, from an odd start", "DeviceReduce::TransformReduce",
    "DeviceReduce::ArgMax", "DeviceSegmentedReduce::Sum", "DeviceScan::InclusiveSum",
    "DeviceScan::InclusiveSum, from an odd start", "DeviceSelect::If",
    "DeviceHistogram::HistogramEven", "DeviceTransform::Transform",
]  # fmt: skip


def calls(namespace: str, names: list[str], suffix: str = "") -> dict[str, str]:
    """The rows for calls, with the function's name as code."""
    rows = {}
    for name in names:
        function, comma, rest = name.partition(",")
        rows[f"{namespace}::{name}{suffix}"] = f"`{namespace}::{function}`{comma}{rest}"
    return rows


GPU_CALLS = [
    Table(
        "gpu-calls",
        "call",
        BILLIONS,
        [own("thrand", "on the iterator"), peer("fill first", "fill, then call")],
        calls("thrust", THRUST_CALLS) | calls("cub", CUB_CALLS),
    )
]

CPU_CALLS = [
    Table(
        f"calls-{threads.replace(' ', '-')}",
        f"call on {threads}",
        MILLIONS,
        [own("thrand", "on the iterator"), peer("fill first", "fill, then call")],
        calls("thrust", THRUST_CALLS, f", {threads}"),
    )
    for threads in ("one thread", "all threads")
] + [
    Table(
        "cpu-scan",
        "on one thread",
        MILLIONS,
        [THRAND, peer("Thrust", "Thrust")],
        {"scan of an array": "`inclusive_scan` of 65,536 stored floats"},
    )
]

LOADER_ROWS = {
    "loader of nodes": "`NeighborLoader`, fanouts 15, 10 and 5",
    "loader of links": "`LinkNeighborLoader`, fanouts 15 and 10, a negative each",
}
LOADERS = Table(
    "loaders",
    "a batch of 1,024",
    MS,
    [
        own("thrand", "all on the GPU"),
        baseline("graph on the GPU", '`device="cuda"`'),
        baseline("pinned", "`pinned=True`"),
        baseline("CPU", "all on the CPU"),
    ],
    LOADER_ROWS,
)

CPU_GRAPHS = [
    Table(
        "cpu-loaders",
        "a batch of 1,024 on one thread",
        MS,
        [THRAND, peer("pyg", "PyG")],
        LOADER_ROWS,
    ),
    Table(
        "cpu-graphs",
        "on one thread",
        MS,
        [THRAND, peer("dgl", "DGL"), peer("pyg", "pyg-lib")],
        {
            "blocks": "blocks for 1,024 seeds",
            "batch": "a batch of 1,024 seeds, with `expand_once`",
            "8192 walks": "8,192 uniform walks",
        },
    ),
    Table(
        "cpu-graph-input",
        "2^24 edges on one thread",
        MS,
        [THRAND, peer("scipy", "SciPy's `tocsr`"), peer("pyarrow", "pyarrow's `read_csv`")],
        {"CSR": "building the CSR", "edge list": "reading an edge list"},
    ),
]

FLAT, JAX = baseline("flat", "thrand, flat"), peer("jax", "JAX")

TENSORS = [
    Table(
        "tensor-fills",
        "fill of normals",
        BILLIONS,
        [THRAND, FLAT, TORCH, JAX],
        {f"block of {t}, rows of {c}": f"a block of {t}, rows of {c}" for t, c in BLOCKS}
        | {"fill_2d": "`fill_2d`, rows of 4096", "column-major": "a column-major matrix"}
        | {f"keys for rows of {c}": f"`fill_rows`, rows of {c}" for c in KEYED_ROWS},
    ),
    Table(
        "row-reductions",
        "a result for each row",
        BILLIONS,
        [THRAND, FLAT, TORCH],
        {
            f"{work} of rows of {columns}": f"{label}, rows of {columns:,}"
            for work, label in (
                ("sums", "`sum`"),
                ("argmax", "`argmax`"),
                ("drawn sums", "`sum` of drawn normals"),
            )
            for columns in REDUCED_ROWS
        },
    ),
    Table(
        "picks",
        "`categorical`",
        US,
        [
            THRAND,
            peer("torch", "softmax and `torch.multinomial`"),
            JAX,
            ceiling("argmax", "`torch.argmax`"),
        ],
        {f"picks from {r} by {c}{t}": f"{r:,} × {c:,}{t}" for r, c, t in LOGITS},
    ),
    Table(
        "rounding",
        "stochastic rounding",
        BILLIONS,
        [
            THRAND,
            baseline("nearest", "thrand, to nearest"),
            ceiling("torch", "PyTorch, to nearest"),
        ],
        {f"round to {t}": f"float to {t}" for t in ("bfloat16", "half")},
    ),
    Table(
        "vectors",
        "work",
        MS,
        [THRAND, TORCH, JAX],
        {
            "multivariate normal": "2^20 multivariate normals of 64",
            "dirichlet": "2^20 Dirichlet vectors of 64",
            "multinomial": "2^20 multinomials of 64, with 100 trials",
            "orthogonal": "an orthogonal matrix of 1024 × 1024",
            "quantiles": "three quantiles of 2^24 floats",
            "covariance": "the covariance of 2^23 rows of 8 floats",
        },
    ),
]

SOBOL = [
    Table(
        "sobol-fills",
        "fill",
        BILLIONS,
        [THRAND, CURAND],
        {
            f"fill {kind} in {size}": f"{label}, {size:,} dimension{'s' * (size > 1)}"
            for kind, label, sizes in (
                ("plain", "not scrambled", (1, 255, 20000)),
                ("linear", "linear scramble", (1, 255, 20000)),
                ("nested", "nested scramble", (1, 255, 256)),
            )
            for size in sizes
        }
        | {"fill normals": "normals under the linear scramble, 255 dimensions"},
    ),
    Table(
        "sobol-paths",
        "Asian option, steps of a pair",
        BILLIONS,
        [
            own("thrand", "`views::sobol`"),
            own("estimate", "`sobol_estimate`", optional=True),
            CURAND,
            baseline("draws", "`views::draws`"),
        ],
        {"Asian option": "in order of time", "Asian option with a bridge": "with a bridge"},
    ),
    Table(
        "sobol-sums",
        "`thrust::reduce`",
        BILLIONS,
        [own("thrand", "on the iterator"), peer("fill first", "fill, then call")],
        {
            "sum plain in 1": "not scrambled, 1 dimension",
            "sum plain in 256": "not scrambled, 256 dimensions",
            "sum linear in 1": "linear scramble, 1 dimension",
            "sum linear in 256": "linear scramble, 256 dimensions",
            "sum nested in 256": "nested scramble, 256 dimensions",
        },
    ),
]

FRAMEWORK = peer("own", "the framework's own")

PYTHON = [
    Table(
        "python-small",
        "1,024 normals",
        US,
        [THRAND, FRAMEWORK],
        {
            "small, in place": "PyTorch, in place",
            "small, new": "PyTorch, a new tensor",
            "small, in place, wait": "PyTorch, in place, and wait",
            "small, new, wait": "PyTorch, a new tensor, and wait",
            "small, new key": "PyTorch, in place, with a `fold_in` for each call",
            "small, cupy": "CuPy, in place",
            "small, jax": "JAX under `jit`, and wait",
        },
    ),
    Table(
        "python-large",
        "2^30 elements",
        BILLIONS,
        [THRAND, ceiling("cpp", "thrand from C++"), FRAMEWORK],
        {
            "large, uniform": "uniform float",
            "large, normal": "normal float",
            "large, bfloat16": "normal bfloat16",
            "large, gamma": "gamma(2.5)",
            "large, poisson": "Poisson(10)",
            "large, shard": "a shard of normals, with rows of 4096",
            "large, key on the GPU": "normal float, with the key in a tensor",
            "large, means": "normal float, a mean read for each",
            "large, columns": "normal float, a mean for each of 4096 columns",
            "large, shapes": "gamma(2.5), a shape read for each",
            "large, picks": "logits, for a pick from each 131,072",
            "large, cupy": "normal float, in CuPy",
            "large, jax": "normal float, in JAX under `jit`",
        },
    ),
]

PYTHON_CPU = Table(
    "python-cpu",
    "2^20 elements on one core",
    MILLIONS,
    [THRAND, peer("own", "NumPy")],
    {
        "normal float": "normal float",
        "normal double": "normal double",
        "uniform": "uniform float",
        "gamma": "gamma(2.5) float",
        "means": "Poisson(10), a mean read for each",
        "bit generator": "NumPy's `random()` on thrand's `BitGenerator`",
    },
)

SUITES = {
    "gpu": Suite("bench_gpu and peers.py CUDA", THROUGHPUT + PIPELINES + SAMPLING),
    "graphs": Suite("bench_graphs and peers.py graphs", GRAPHS),
    "sobol": Suite("bench_sobol", SOBOL),
    "tensors": Suite("bench_tensors and peers.py tensors", TENSORS),
    "gpu-calls": Suite("bench_gpu_calls", GPU_CALLS),
    "cpu-calls": Suite("bench_cpu_calls", CPU_CALLS),
    "memory": Suite("bench_memory", MEMORY),
    "cpu": Suite("bench_cpu and peers.py OMP", CPU),
    "python": Suite("peers.py python", PYTHON),
    "loaders": Suite("peers.py loaders", [LOADERS]),
    "python-cpu": Suite("peers.py python-cpu", [PYTHON_CPU]),
    "cpu-graphs": Suite("bench_cpu_graphs and peers.py DGL and PyG", CPU_GRAPHS),
}

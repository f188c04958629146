"""The work of gpu_sampling.cu in PyTorch."""

from collections.abc import Callable

from jobs import Jobs


def jobs() -> Jobs:
    import torch

    weights = torch.empty(1 << 26, device="cuda").exponential_()
    cells = torch.empty(1 << 30, device="cuda")
    calls: Jobs = {}

    def add(work: str, items: int, call: Callable[..., object], *arguments: object) -> None:
        calls[f"{work}/torch"] = (items, lambda: (call(*arguments), torch.cuda.synchronize()))

    def permutation(n: int) -> object:
        return torch.randperm(n, device="cuda")

    def shuffle_rows(rows: int, columns: int) -> object:
        return cells[: rows * columns].view(rows, columns).index_select(0, permutation(rows))

    for size, n in ("2^28", 1 << 28), ("2^27+1", (1 << 27) + 1):
        add(f"permutation of {size} indices", n, permutation, n)
    for columns in 256, 101:
        rows = (1 << 30) // columns
        add(f"shuffle rows of {columns} floats", rows * columns, shuffle_rows, rows, columns)
    draw = torch.multinomial
    add("2^26 draws from 2^20 weights", 1 << 26, draw, weights[: 1 << 20], 1 << 26, True)
    for bits in 4, 16, 22:
        add(f"2^{bits} of 2^24 weights", 1 << 24, draw, weights[: 1 << 24], 1 << bits)
    for columns in 64, 1024, 1 << 22:
        add(f"10 by weight from rows of {columns}", 1 << 26, draw, weights.view(-1, columns), 10)
    return calls

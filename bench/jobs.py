"""What each module of peers gives to peers.py."""

from collections.abc import Callable

# By work/contender: the number of elements, and a call that makes them and waits.
Jobs = dict[str, tuple[int, Callable[[], object]]]

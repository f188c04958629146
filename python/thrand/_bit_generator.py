"""thrand as the source of a `numpy.random.Generator`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np

from . import _native
from ._key import Key
from ._values import size


class BitGenerator(np.random.BitGenerator):
    """Gives NumPy the 32-bit words of `thrand.bits(key)`, from number `position` on."""

    __module__ = "thrand"  # where every pickle finds it

    def __init__(self, key: Key | SupportsIndex, position: SupportsIndex = 0) -> None:
        # A Generator keeps the reader's address, so there is never a second one.
        if "_reader" not in vars(self):
            super().__init__(np.random.bit_generator.SeedlessSeedSequence())  # type: ignore[arg-type]
            self._reader = _native.WordReader()
            self._reader.serve(self.capsule)
        self._move(key if isinstance(key, Key) else Key(key), position, 0)

    def _move(self, key: Key, position: Any, spawned: Any) -> None:
        position, spawned = size(position, "the position"), size(spawned, "the number spawned")
        if position > 2**62:
            raise ValueError(f"thrand: the position must be at most 2^62, and not {position}")
        with self.lock:
            self._reader.seek(key._words, position)
            self._key, self._spawned = key, spawned

    @property
    def state(self) -> Mapping[str, Any]:
        with self.lock:
            at = self._reader.position()
            own = {"key": self._key.to_string(), "position": at, "spawned": self._spawned}
        return {"bit_generator": "thrand", "state": own}

    @state.setter
    def state(self, value: Any) -> None:
        own = value.get("state") if isinstance(value, dict) else None
        if not isinstance(own, dict) or own.keys() != {"key", "position", "spawned"}:
            raise ValueError("thrand: that is not the state of a thrand.BitGenerator")
        self._move(Key.from_string(own["key"]), own["position"], own["spawned"])

    def spawn(self, n_children: int) -> list[Any]:
        """Independent ones. Child j, counted over all calls, has `key.fold_in("spawn", j)`."""
        count = size(n_children, "n_children")
        with self.lock:
            first, self._spawned = self._spawned, self._spawned + count
        return [BitGenerator(self._key.fold_in("spawn", first + j)) for j in range(count)]

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __reduce__(self) -> Any:
        return BitGenerator, (0,), self.state

"""thrand as the source of a `numpy.random.Generator`."""

from __future__ import annotations

import copyreg
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np

from . import _native
from ._key import Key
from ._values import size


class BitGenerator(np.random.BitGenerator):
    """Gives NumPy the 32-bit words of `thrand.bits(key)`, from number `position` on.

    The seed is a key, an integer for one, or a SeedSequence, which is how NumPy and SciPy spawn.
    """

    __module__ = "thrand"  # where every pickle finds it

    def __init__(
        self, seed: Key | SupportsIndex | np.random.SeedSequence, position: SupportsIndex = 0
    ) -> None:
        if isinstance(seed, np.random.SeedSequence):
            key = Key.from_array(seed.generate_state(4))
        else:
            key = seed if isinstance(seed, Key) else Key(seed)
            seed = np.random.SeedSequence(np.asarray(key).view(np.uint32).tolist())
        # A Generator keeps the reader's address, so there is never a second one.
        if "_reader" not in vars(self):
            super().__init__(seed)
            self._reader = _native.WordReader()
            self._reader.serve(self.capsule)
        self._move(key, position)

    def _move(self, key: Key, position: Any) -> None:
        position = size(position, "the position")
        if position > 2**62:
            raise ValueError(f"thrand: the position must be at most 2^62, and not {position}")
        with self.lock:
            self._reader.seek(key._words, position)
            self._key = key

    @property
    def state(self) -> Mapping[str, Any]:
        with self.lock:
            own = {"key": self._key.to_string(), "position": self._reader.position()}
        return {"bit_generator": "thrand", "state": own}

    @state.setter
    def state(self, value: Any) -> None:
        own = value.get("state") if isinstance(value, dict) else None
        if not isinstance(own, dict) or own.keys() != {"key", "position"}:
            raise ValueError("thrand: that is not the state of a thrand.BitGenerator")
        self._move(Key.from_string(own["key"]), own["position"])

    # Only plain values are saved, so that no release of NumPy can make them unreadable.
    def __reduce__(self) -> Any:
        spawning = dict(self.seed_seq.state)  # type: ignore[attr-defined]
        spawning["entropy"] = np.array(spawning["entropy"], object).tolist()
        return copyreg.__newobj__, (type(self),), (spawning, self.state)  # type: ignore[attr-defined]

    def __setstate__(self, saved: Any) -> None:
        BitGenerator.__init__(self, np.random.SeedSequence(**saved[0]))
        self.state = saved[1]

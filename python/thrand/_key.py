"""Keys, one at a time and in arrays."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any, SupportsIndex, final

import numpy as np

from . import _call, _native
from ._compiler import is_compiling
from ._values import broadcast, size, word

if TYPE_CHECKING:
    from numpy.typing import NDArray


@final
class Key:
    """Names one random sequence, as C++'s `thrand::key` does. Using a key does not change it."""

    __module__ = "thrand"  # where every pickle finds it
    __slots__ = ("_words",)

    # An array, because torch.compile takes that for an input and not for a constant.
    _words: NDArray[np.int32]

    def __init__(self, seed: SupportsIndex, subsequence: SupportsIndex = 0) -> None:
        halves = [word(seed, "the seed"), word(subsequence, "the subsequence")]
        self._words = np.array(halves, np.int64).view(np.int32)

    @staticmethod
    def _of(words: Any) -> Key:
        key = Key.__new__(Key)
        key._words = np.frombuffer(bytearray(words), np.int32) if type(words) is bytes else words
        return key

    @property
    def seed(self) -> int:
        return int(self._words.view(np.uint64)[0])

    @property
    def subsequence(self) -> int:
        return int(self._words.view(np.uint64)[1])

    def fold_in(self, *labels: SupportsIndex | str) -> Key:
        """An independent key for each list of integers and strings."""
        if not labels:
            raise TypeError("thrand: fold_in needs an integer or a string")
        plain = [x if type(x) is int or not _call.is_array(x) else _only_element(x) for x in labels]
        if is_compiling():
            return Key._of(fold_in(self, *plain))
        words: Any = self._words
        for label in plain:
            if isinstance(label, str):
                words = _native.fold_in_text(words, label.encode())
            else:
                words = _native.fold_in(words, word(label, "a label that is no string"))
        return Key._of(words)

    def split(self, n: SupportsIndex = 2) -> tuple[Key, ...]:
        """n independent keys. Key j is the same for every n."""
        each = split(self, n)
        return tuple([Key._of(each[j].copy()) for j in range(each.shape[0])])

    def to_string(self) -> str:
        """One line of text, which C++ and every later release can read."""
        return _native.save(self._words)

    @staticmethod
    def from_string(text: str) -> Key:
        if not isinstance(text, str):
            raise TypeError(f"thrand: a saved key is a str, and not {type(text).__name__}")
        if "\0" in text:
            raise ValueError("thrand: cannot read a saved key: the text is binary or UTF-16")
        return Key._of(_native.load(text.encode()))

    @staticmethod
    def from_array(words: Any) -> Key:
        """The key in an array of 4 words, of any framework."""
        if not _call.is_array(words) or not str(words.dtype).endswith("int32"):
            raise TypeError("thrand: the words of a key are an array of uint32 or int32")
        if tuple(words.shape) != (4,):
            raise ValueError(f"thrand: one key has the shape (4,), and not {tuple(words.shape)}")
        return Key._of(np.array(words.tolist(), np.int64).astype(np.int32))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """The key as an array of 4 words."""
        if copy is False:
            raise ValueError("thrand: a key gives only a copy of its words")
        return self._words.astype(dtype or np.int32)

    def __getstate__(self) -> str:
        return self.to_string()

    def __setstate__(self, text: str) -> None:
        self._words = Key.from_string(text)._words

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Key):
            return NotImplemented
        return self._words.tobytes() == other._words.tobytes()

    def __hash__(self) -> int:
        return hash((self.seed, self.subsequence))

    def __repr__(self) -> str:
        return f"thrand.Key({self.seed}, {self.subsequence})"


def _only_element(label: Any) -> Any:
    """A label that is being traced or mapped has no value yet."""
    if label.ndim == 0 and not is_compiling():
        with contextlib.suppress(RuntimeError, TypeError):
            return label.item()
    raise TypeError("thrand: for an array of integer labels, call thrand.fold_in(key, labels)")


def _words_of(labels: Any) -> Any:
    if isinstance(labels, (list, tuple, range)):
        return [_words_of(each) for each in labels]
    return word(labels, "each label in a list")


def fold_in(keys: Any, *labels: Any) -> Any:
    """`Key.fold_in` for arrays of keys or of integers, which broadcast. It gives an array."""
    if not labels:
        raise TypeError("thrand: fold_in needs an integer or a string")
    keys = _call.as_keys(keys)
    for label in labels:
        shape = _call.batch_of(keys)
        if isinstance(label, str):
            label.encode()  # refuses what has no UTF-8
            keys = _call.call("fold_in_text:" + label, keys, [], (*shape, 4), "int32")
            continue
        if _call.is_array(label) or isinstance(label, list | tuple | range):
            if not _call.is_array(label):
                label = np.array(_words_of(label), np.int64)
            label = _call.as_array(label, "the labels")
            shape = broadcast(shape, tuple(label.shape))
            label = _call.with_rank(label, len(shape))
            if not isinstance(keys, Key):
                keys = _call.with_rank(keys, len(shape) + 1)
        else:
            label = word(label, "a label that is no string")
        keys = _call.call("fold_in", keys, [label], (*shape, 4), "int32")
    return keys


def split(keys: Any, n: SupportsIndex = 2) -> Any:
    """`Key.split` for an array of keys. It gives an array with one more axis, before the last."""
    keys = _call.as_keys(keys)
    return _call.call("split", keys, [], (*_call.batch_of(keys), size(n, "n"), 4), "int32")

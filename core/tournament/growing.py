"""A list and a mapping that never change. A longer one shares the shorter's items, so adding copies none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar, overload

K = TypeVar("K")
V = TypeVar("V")


class GrowingList(Sequence[V]):
    """The first items of a shared list. Only a second `plus` on the same one makes a copy."""

    def __init__(self, shared: list[V] | None = None, length: int = 0) -> None:
        self.shared, self._length = shared or [], length

    def plus(self, item: V) -> GrowingList[V]:
        if len(self.shared) == self._length:
            self.shared.append(item)
        # Looked at after appending, since another thread may have appended first.
        items = self.shared if self.shared[self._length] is item else [*self, item]
        return GrowingList(items, self._length + 1)

    @overload
    def __getitem__(self, index: int) -> V: ...
    @overload
    def __getitem__(self, index: slice) -> list[V]: ...
    def __getitem__(self, index: int | slice) -> V | list[V]:
        at = range(self._length)[index]
        return self.shared[at] if isinstance(at, int) else [self.shared[each] for each in at]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[V]:
        return islice(self.shared, self._length)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GrowingList) and len(self) == len(other) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self._length)


class GrowingMap(Mapping[K, V]):
    """In the order of adding. No key may be added twice."""

    def __init__(
        self, items: GrowingList[tuple[K, V]] | None = None, positions: dict[K, int] | None = None
    ) -> None:
        self._items = items or GrowingList()
        self._positions = positions or {key: at for at, (key, _) in enumerate(self._items)}

    def plus(self, key: K, value: V) -> GrowingMap[K, V]:
        items = self._items.plus((key, value))
        if items.shared is not self._items.shared:
            return GrowingMap(items)
        self._positions[key] = len(self)
        return GrowingMap(items, self._positions)

    def values_of(self, keys: Iterable[K]) -> list[V]:
        """For those of the keys that it has, in the order of adding."""
        length, items = len(self), self._items.shared
        return [
            items[at][1] for at in sorted(self._positions.get(key, length) for key in keys) if at < length
        ]

    def __getitem__(self, key: K) -> V:
        if (at := self._positions[key]) >= len(self):
            raise KeyError(key)
        return self._items.shared[at][1]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[K]:
        return (key for key, _ in self._items)

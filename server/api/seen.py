"""What each address has lately asked for, in a bounded amount of memory."""

from collections import OrderedDict

FOR_AN_ADDRESS = 2_000
IN_ALL = 30_000


class Seen:
    """An address's oldest item gives way to its newest, and the quietest address to a new one."""

    def __init__(self) -> None:
        self._items: OrderedDict[str, dict[str, None]] = OrderedDict()
        self._count = 0

    def has(self, address: str, item: str) -> bool:
        return item in self._items.get(address, ())

    def add(self, address: str, item: str) -> None:
        items = self._items.setdefault(address, {})
        self._items.move_to_end(address)
        self._count += item not in items
        items[item] = items.pop(item, None)
        if len(items) > FOR_AN_ADDRESS:
            del items[next(iter(items))]
            self._count -= 1
        if self._count > IN_ALL:
            self._count -= len(self._items.popitem(last=False)[1])

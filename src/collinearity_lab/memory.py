"""One budget for all that a process keeps: caches, and the files that students have open."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import TTLCache

T = TypeVar("T")

MEGABYTE = 2**20
KEPT_SECONDS = 600  # so that no table outlives its owner's visit for long


class Budget:
    """What is reserved stays until it is released. Cached values share the rest, and the least used go first."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.reserved = 0
        self._values: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
            float("inf"), KEPT_SECONDS, getsizeof=lambda entry: entry[1]
        )
        self._lock = Lock()

    @property
    def used(self) -> int:
        with self._lock:
            return self.reserved + int(self._values.currsize)

    def cached(self, key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
        with self._lock:
            entry = self._values.get(key)
        if entry is not None:
            return entry[0]
        value = make()
        with self._lock:
            self._values[key] = value, size(value)
            self._make_room()
        return value

    def reserve(self, size: int) -> bool:
        """False if there is no room, even with a quarter left for the caches."""
        with self._lock:
            if self.reserved + size > 0.75 * self.limit:
                return False
            self.reserved += size
            self._make_room()
        return True

    def release(self, size: int) -> None:
        self.reserved -= size  # without the lock, since the garbage collector may call this while it is held

    def forget_old(self) -> None:
        with self._lock:
            self._values.expire()

    def _make_room(self) -> None:
        while self._values and self.reserved + self._values.currsize > self.limit:
            self._values.popitem()


BUDGET = Budget(160 * MEGABYTE)

"""The values of a form, or of an address's query."""

from collections.abc import Iterator
from urllib.parse import parse_qsl

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.numbers import parse_whole

_MOST_FIELDS = 2_000


class Fields:
    """Of several values under one name, the last counts unless `all` is asked for."""

    def __init__(self, encoded: bytes) -> None:
        try:
            self._pairs = parse_qsl(
                encoded.decode(), True, errors="strict", max_num_fields=_MOST_FIELDS
            )
        except ValueError:
            raise BadInput(tr("this request cannot be read")) from None
        self._last = dict(self._pairs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fields) and self._pairs == other._pairs

    def __contains__(self, name: str) -> bool:
        return name in self._last

    def text(self, name: str, default: str = "") -> str:
        return self._last.get(name, default).strip()

    def all(self, name: str) -> list[str]:
        return [value.strip() for key, value in self._pairs if key == name]

    def whole(self, name: str, low: int, high: int, default: int | None = None) -> int:
        """With no `default`, the field must be there."""
        if default is not None and not self.text(name):
            return default
        return parse_whole(self.text(name), low, high)

    def under(self, prefix: str) -> Iterator[tuple[str, str]]:
        """For each field named `prefix/key`: the key, and the field's whole name."""
        for name in self._last:
            if name.startswith(f"{prefix}/"):
                yield name.removeprefix(f"{prefix}/"), name

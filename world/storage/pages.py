"""Reads the rows of a damaged SQLite file from its pages, where SQLite stops at the first fault.

The layout is that of SQLite's "Database File Format".
"""

import functools
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = _PAGE_KINDS = 2, 5, 10, 13
_FILE_HEADER_BYTES = 100
_PAGE_SIZES = tuple(2**power for power in range(9, 16))
_USUAL_PAGE_SIZE = 4096
_FIXED_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # of a field, by its serial type
_MALFORMED = (IndexError, ValueError, struct.error)

Fields = list[Any]


class TableRemains(NamedTuple):
    """What is left of a table and of its primary key's index, both by rowid."""

    definition: str
    rows: dict[int, Fields]
    keys: dict[int, Fields]
    is_all_known: bool  # whether each row that it had is in one or the other


class _Cell(NamedTuple):
    """One record of a page. What does not fit there goes on in a chain of overflow pages."""

    rowid: int
    size: int
    local: bytes
    chain: list[int]


@dataclass
class _Tree:
    """The cells that can be reached from the root of a table or an index."""

    cells: list[_Cell] = field(default_factory=list)
    is_whole: bool = True


class PageReader:
    """An SQLite file's bytes, read as far as they make sense."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        stated_size = self._number_at(16, "H")
        self._page_size = stated_size if stated_size in _PAGE_SIZES else _USUAL_PAGE_SIZE
        self.user_version = self._number_at(60)
        self.application_id = self._number_at(68)
        self._page_count = -(-len(data) // self._page_size)
        self._reached: set[int] = set()

    def tables(self) -> dict[str, TableRemains]:
        schema = [self._fields(cell.local) for cell in self._walk(1).cells]
        schema = [entry for entry in schema if len(entry) == 5]
        trees = {(kind, table): self._walk(root) for kind, _, table, root, _ in schema}
        self._reached.update(self._free_pages())
        return {
            table: self._remains(definition, trees[kind, table], trees.get(("index", table)))
            for kind, _, table, _, definition in schema
            if kind == "table" and not table.startswith("sqlite_")
        }

    def _remains(self, definition: str, table: _Tree, index: _Tree | None) -> TableRemains:
        index = index or _Tree(is_whole=False)
        entries = (self._fields(cell.local) for cell in index.cells)
        keys = {entry[-1]: entry[:-1] for entry in entries if entry}
        rows = {cell.rowid: self._fields(self._payload(cell)) for cell in table.cells}
        for cell in () if table.is_whole else self._stray_cells:
            key = keys.get(cell.rowid)
            if key and cell.rowid not in rows and self._fields(cell.local)[: len(key)] == key:
                rows[cell.rowid] = self._fields(self._payload(cell))
        return TableRemains(definition, rows, keys, table.is_whole or index.is_whole)

    def _walk(self, root: int) -> _Tree:
        tree = _Tree()
        waiting = [root]
        while waiting:
            try:
                self._read_page(waiting.pop(), tree.cells, waiting)
            except _MALFORMED:
                tree.is_whole = False
        return tree

    def _read_page(self, number: int, cells: list[_Cell], children: list[int]) -> None:
        page = self._page(number)
        start = _FILE_HEADER_BYTES if number == 1 else 0
        kind, _, count, _, _, last_child = struct.unpack_from(">BHHHBI", page, start)
        if kind not in _PAGE_KINDS or number in self._reached or len(page) < self._page_size:
            raise ValueError("it is not a page of this tree")
        self._reached.add(number)
        is_interior = kind in (_INDEX_INTERIOR, _TABLE_INTERIOR)
        if is_interior:
            children.append(last_child)
        offsets = struct.unpack_from(f">{count}H", page, start + (12 if is_interior else 8))
        for offset in offsets:
            if is_interior:
                children.append(int.from_bytes(page[offset : offset + 4]))
                offset += 4
            if kind != _TABLE_INTERIOR:
                cells.append(self._cell(page, offset, has_rowid=kind == _TABLE_LEAF))

    def _cell(self, page: bytes, offset: int, *, has_rowid: bool) -> _Cell:
        size, offset = _varint(page, offset)
        rowid, offset = _varint(page, offset) if has_rowid else (0, offset)
        if not 0 < size < 2**30:
            raise ValueError("it is not a cell")
        most_local = self._page_size - 35
        if size <= most_local:
            return _Cell(rowid, size, page[offset : offset + size], [])
        least_local = (self._page_size - 12) * 32 // 255 - 23
        local = least_local + (size - least_local) % (self._page_size - 4)
        end = offset + (local if local <= most_local else least_local)
        chain = self._chain(int.from_bytes(page[end : end + 4]))
        self._reached.update(chain)
        return _Cell(rowid, size, page[offset:end], chain)

    def _payload(self, cell: _Cell) -> bytes:
        """Where a zeroed page has broken the chain, a stray one of the right length finishes it."""
        missing = -((len(cell.local) - cell.size) // (self._page_size - 4)) - len(cell.chain)
        ends_in_zeros = cell.chain and not any(self._page(cell.chain[-1]))
        rest = self._stray_chains.get(missing, []) if ends_in_zeros else []
        parts = (self._page(number)[4:] for number in cell.chain + rest)
        return b"".join((cell.local, *parts, b"\0"))[: cell.size]  # a zero shows if it ends early

    def _chain(self, number: int) -> list[int]:
        """Pages that each begin with the number of the next."""
        chain: dict[int, None] = {}
        while 0 < number <= self._page_count and number not in chain:
            chain[number] = None
            number = int.from_bytes(self._page(number)[:4])
        return list(chain)

    def _free_pages(self) -> Iterator[int]:
        """They may still hold rows that have since been replaced."""
        for trunk in self._chain(self._number_at(32)):
            yield trunk
            page = self._page(trunk)
            end = min(8 + 4 * int.from_bytes(page[4:8]), len(page))
            yield from (int.from_bytes(page[at : at + 4]) for at in range(8, end, 4))

    @functools.cached_property
    def _stray_cells(self) -> list[_Cell]:
        """Those of the leaves whose parent page is lost."""
        leaves = [page for page in self._stray_pages() if self._page(page)[0] == _TABLE_LEAF]
        return [cell for leaf in leaves for cell in self._walk(leaf).cells]

    @functools.cached_property
    def _stray_chains(self) -> dict[int, list[int]]:
        """The overflow chains that nothing leads to, by their length."""
        pages = {page for page in self._stray_pages() if self._page(page)[0] == 0}
        pages = {page for page in pages if any(self._page(page))}
        heads = pages - {int.from_bytes(self._page(page)[:4]) for page in pages}
        return {len(chain): chain for chain in map(self._chain, sorted(heads))}

    def _stray_pages(self) -> list[int]:
        return [page for page in range(1, self._page_count + 1) if page not in self._reached]

    def _page(self, number: int) -> bytes:
        return self._data[(number - 1) * self._page_size : number * self._page_size]

    def _number_at(self, offset: int, layout: str = "I") -> int:
        return int(struct.unpack_from(f">{layout}", self._data, offset)[0])

    @staticmethod
    def _fields(record: bytes) -> Fields:
        """A record's values, up to the first that is malformed."""
        fields: Fields = []
        try:
            header_size, offset = _varint(record, 0)
            start = header_size
            while offset < header_size:
                serial, offset = _varint(record, offset)
                end = start + (_FIXED_SIZES[serial] if serial < 12 else (serial - 12) // 2)
                fields.append(_value(serial, record[start:end]))
                start = end
        except _MALFORMED:
            pass
        return fields


def _value(serial: int, data: bytes) -> object:
    if serial >= 12:
        return data.decode(errors="replace") if serial % 2 else data
    if serial >= 8:
        return serial - 8
    if serial == 7:
        return struct.unpack(">d", data)[0]
    return int.from_bytes(data, signed=True) if serial else None


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """A number of seven bits to a byte, and the offset after it."""
    number = 0
    for end in range(offset, offset + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("no world has so large a number")

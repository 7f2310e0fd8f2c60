"""Sets of cells as 64-bit integers: cell `8 * row + column` is that bit. Automata score thousands of grids."""

from collections.abc import Iterator

SIZE = 8
CELL_COUNT = SIZE * SIZE
ALL = (1 << CELL_COUNT) - 1

_LEFT = 0x0101010101010101
_RIGHT = _LEFT << 7
_NOT_LEFT, _NOT_RIGHT = ALL ^ _LEFT, ALL ^ _RIGHT
BORDER = _LEFT | _RIGHT | 0xFF | 0xFF << 56

TILES = tuple(0x0303 << (SIZE * row + column) for row in range(0, SIZE, 2) for column in range(0, SIZE, 2))


def indexes(mask: int) -> list[int]:
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def beside(mask: int) -> int:
    """The cells that share a side with these, themselves left out."""
    return ((mask & _NOT_RIGHT) << 1 | (mask & _NOT_LEFT) >> 1 | mask << SIZE | mask >> SIZE) & ALL & ~mask


def around(mask: int) -> int:
    """The cells that share a side or a corner with these, themselves left out."""
    wide = mask | (mask & _NOT_RIGHT) << 1 | (mask & _NOT_LEFT) >> 1
    return (wide | wide << SIZE | wide >> SIZE) & ALL & ~mask


def groups(mask: int) -> Iterator[int]:
    """Split into the parts that are connected by their sides."""
    while mask:
        group = front = mask & -mask
        while front:
            mask ^= front
            # `beside`, written out: this is the scorer's innermost loop.
            front = ((front & _NOT_RIGHT) << 1 | (front & _NOT_LEFT) >> 1 | front << SIZE | front >> SIZE) & mask
            group |= front
        yield group

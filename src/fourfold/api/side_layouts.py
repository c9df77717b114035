"""Which of several paired files `--header` and `--skip` are meant for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

from fourfold.api.locations import columns_in, open_table
from fourfold.data.columns import Wanted
from fourfold.data.files.layout.skips import Skips
from fourfold.data.naming import names_a_role
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.spelling import spelt

_Piece: TypeAlias = int | str | range
"""The value of `--header`, or one run of the lines of `--skip`."""


def shared_out(sides: Sequence[tuple[Wanted, Options]]) -> list[Options]:
    """Each side's options, with only the pieces that it needs. Any that none needs go to the first."""
    given = sides[0][1]
    skips = Skips.of(given.skip)
    pieces: list[_Piece] = [each for each in (given.header, *skips.runs) if each]
    needs = [_needed(pieces, wanted, options) for wanted, options in sides]
    needs[0] += [piece for piece in pieces if not any(piece in each for each in needs)]
    word_none = [range(0)] if skips.is_final else []
    return [_with(options, [*own, *word_none]) for (_, options), own in zip(sides, needs, strict=True)]


def _needed(pieces: Sequence[_Piece], wanted: Wanted, options: Options) -> list[_Piece]:
    """Those without which the side gives a question or an error."""
    needed = list(pieces)
    for piece in pieces:
        others = [each for each in needed if each != piece]
        trial = _with(options, others)
        with suppress(InputError):
            for _ in open_table(wanted, trial).batches():
                pass
            if piece != "none" or _has_names(wanted, trial):
                needed = others
    return needed


def _has_names(wanted: Wanted, options: Options) -> bool:
    """Whether the first line is surely a header. Over an only column, any word passes for one."""
    return any(wanted.values()) or any(
        names_a_role(spelt(name)) for name in columns_in(wanted, options).names
    )


def _with(options: Options, pieces: Sequence[_Piece]) -> Options:
    runs = tuple(piece for piece in pieces if isinstance(piece, range))
    header = next((piece for piece in pieces if not isinstance(piece, range)), None)
    return options.but(header=header, skip=runs or None)

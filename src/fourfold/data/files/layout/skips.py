"""The lines that the user says are not data, and the question that asks for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from fourfold.data.files.candidates import Line
from fourfold.errors import Choice, InputError
from fourfold.words import joined

_MOST_SHOWN = 3


def spelt_run(lines: range) -> str:
    return f"{lines[0]}-{lines[-1]}" if len(lines) > 1 else str(lines.start)


class Skips(NamedTuple):
    """`is_final` says that no other line is to be skipped or asked about, as the word none does."""

    runs: tuple[range, ...] = ()
    is_final: bool = False

    @classmethod
    def of(cls, given: Sequence[range] | None) -> Skips:
        if given is None:
            return cls()
        return cls(tuple(filter(None, given)), not given or not all(given))

    def covers(self, number: int) -> bool:
        return any(number in run for run in self.runs)

    def reach_past(self, number: int) -> bool:
        return any(run[-1] > number for run in self.runs)

    def spelt_with(self, numbers: Iterable[int]) -> str:
        """These and some more lines, as the option takes them."""
        runs: list[range] = []
        for run in sorted(
            [*self.runs, *(range(each, each + 1) for each in numbers)], key=lambda run: run.start
        ):
            if runs and run.start <= runs[-1].stop:
                runs[-1] = range(runs[-1].start, max(runs[-1].stop, run.stop))
            else:
                runs.append(run)
        return ",".join(map(spelt_run, runs))

    def refuse_data(
        self, lines: Iterable[Line], is_data: Callable[[Line], bool], noun: str
    ) -> Iterator[Line]:
        """The lines, unless one to be skipped is like any other."""
        for line in lines:
            if self.covers(line.number) and is_data(line):
                raise InputError(
                    f"`--skip` applies to every file, and {noun} {line.number:,} of this one looks like "
                    "data. Delete the lines that are not data from each file instead.",
                    "skip",
                )
            yield line

    def question(self, doubts: Mapping[int, str], certain: Iterable[int], noun: str) -> InputError:
        """`doubts` says of each line why it may not be data, in words that follow its number.

        The lines that are `certain` not to be data stay out under either answer.
        """
        numbers = sorted(doubts)
        found = [f"{noun} {number:,} {doubts[number]}" for number in numbers[:_MOST_SHOWN]]
        if len(numbers) > _MOST_SHOWN:
            found.append(f"{len(numbers) - _MOST_SHOWN:,} more may not be data")
        skip, keep = self.spelt_with(numbers), f"{self.spelt_with(certain)},none".lstrip(",")
        it = "it" if len(numbers) == 1 else "them"
        return InputError(
            f"{joined(found)}. To leave {it} out, give `--skip {skip}`. To score {it}, give `--skip {keep}`.",
            "skip",
            [Choice(f"Leave {it} out", {"skip": skip}), Choice(f"Score {it} as data", {"skip": keep})],
        )

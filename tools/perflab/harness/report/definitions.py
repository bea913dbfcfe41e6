"""Finds a definition, or the uses of a name, in C or C++ text.

Matching brackets is enough for that, and unlike a parser it needs neither flags nor macros.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from perflab.harness.record.fingerprint import LITERAL_OR_COMMENT

# A use is shown in its whole function, if that has no more lines than this.
SHORT_FUNCTION = 28
CONTEXT_LINES = 6

AFTER_PARAMETERS = re.compile(r"\s*(?::[^;{}]*|[^;{}()=,]*)\{")
FUNCTION_NAME = re.compile(r"\b(?!(?:if|for|while|switch|catch|constexpr|requires)\b)\w+\s*(?=\()")


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes

    @functools.cached_property
    def lines(self) -> list[str]:
        return [line.rstrip() for line in self.content.decode("utf-8-sig", "replace").split("\n")]

    def definitions(self, name: str) -> list[range]:
        """The lines of each function, type, alias or constant of that name, with its comment."""
        if name.encode() not in self.content:
            return []

        word = rf"\b{re.escape(name)}\b"
        functions = map(self._function_at, re.finditer(rf"{word}\s*(?=\()", self._code))
        others = re.finditer(
            rf"\b(?:struct|class|enum|union) [^;{{}}()<>,:]*{word}\s*(?:final\s*)?"
            r"(?::[^;{}()]*)?(?=\{)"
            rf"|\b(?:using|constexpr) [^;{{}}()=]*{word}(?=\s*[={{])",
            self._code,
        )
        spans = [*filter(None, functions), *((it.start(), self._end_of(it.end())) for it in others)]

        # A constructor is part of its class.
        outer = [it for it in spans if not any(start < it[0] < end for start, end in spans)]
        return [self._with_comment(*map(self._line_of, span)) for span in sorted(outer)]

    def uses(self, word: str) -> list[range]:
        """Each with what it takes to read it. Those that overlap are joined."""
        if word.encode() not in self.content:
            return []

        joined: list[range] = []
        for found in re.finditer(rf"(?<!\w){re.escape(word)}\b", self._code):
            lines = self._around(found.start())
            if joined and lines.start <= joined[-1].stop + 1:
                last = joined.pop()
                lines = range(min(last.start, lines.start), max(last.stop, lines.stop))
            joined.append(lines)
        return joined

    @functools.cached_property
    def _code(self) -> str:
        """With blanks for comments and literals."""

        def blank(found: re.Match[bytes]) -> bytes:
            is_word = not found[2] and found[0][-1:] not in b"\"'"
            return found[0] if is_word else re.sub(rb"[^\n]", b" ", found[0])

        return LITERAL_OR_COMMENT.sub(blank, self.content).decode("latin-1")

    @functools.cached_property
    def _code_lines(self) -> list[str]:
        return [line.strip() for line in self._code.split("\n")]

    @functools.cached_property
    def _closers(self) -> dict[int, int]:
        """By the place of each opening bracket."""
        closers: dict[int, int] = {}
        waiting: dict[str, list[int]] = {")": [], "}": []}
        for found in re.finditer(r"[(){}]", self._code):
            if found[0] in "({":
                waiting[")" if found[0] == "(" else "}"].append(found.start())
            elif waiting[found[0]]:
                closers[waiting[found[0]].pop()] = found.start()
        return closers

    def _line_of(self, place: int) -> int:
        return self._code.count("\n", 0, place)

    def _function_at(self, name: re.Match[str]) -> tuple[int, int] | None:
        """None for a call, a declaration or a member's initialiser."""
        if re.search(r"(\)\s*:|,)\s*$", self._code[max(0, name.start() - 80) : name.start()]):
            return None

        parameters_end = self._closers.get(name.end())
        body = parameters_end and AFTER_PARAMETERS.match(self._code, parameters_end + 1)
        end = self._closers.get(body.end() - 1) if body else None
        return (name.start(), end) if end else None

    def _end_of(self, place: int) -> int:
        """Of the statement that goes on there."""
        while place < len(self._code) - 1 and self._code[place] != ";":
            place = self._closers.get(place, place) + 1
        return place

    def _with_comment(self, first: int, last: int) -> range:
        def belongs(line: int) -> bool:
            code = self._code_lines[line]
            return bool(self.lines[line]) and not re.search(r"^#|[;{}:]$", code)

        while first > 0 and belongs(first - 1):
            first -= 1
        return range(first, last + 1)

    def _around(self, place: int) -> range:
        line = self._line_of(place)
        for first, last in self._functions_around(place):
            if last - first < SHORT_FUNCTION:
                return self._with_comment(first, last)
        if re.match(r"#\s*(el)?if", self._code_lines[line]):
            return self._with_comment(line, self._endif_of(line))

        first = last = line
        while first > max(0, line - CONTEXT_LINES) and self.lines[first - 1]:
            first -= 1
        while last + 1 < min(len(self.lines), line + CONTEXT_LINES + 1) and self.lines[last + 1]:
            last += 1
        return range(first, last + 1)

    def _functions_around(self, place: int) -> Iterator[tuple[int, int]]:
        for name in FUNCTION_NAME.finditer(self._code, 0, place):
            if (span := self._function_at(name)) and place <= span[1]:
                yield self._line_of(span[0]), self._line_of(span[1])

    def _endif_of(self, first: int) -> int:
        depth = 1
        for line, code in enumerate(self._code_lines[first + 1 :], first + 1):
            depth += bool(re.match(r"#\s*if", code)) - bool(re.match(r"#\s*endif", code))
            if not depth:
                return line
        return first

"""A file that has been uploaded, and that can be read again in another encoding."""

import re
from typing import NamedTuple

from app.digests import fingerprint
from app.parsing.characters import printable
from app.parsing.spreadsheets import ENCODINGS, Rows, decoded, file_encoding, read_rows

_SAMPLE_SIZE = 10_000
_WORDS_SHOWN = 2


class Upload(NamedTuple):
    id: str
    cells: Rows
    file: bytes | None  # kept only if its encoding is a guess

    @classmethod
    def read(cls, data: bytes) -> "Upload":
        rows = read_rows(data)
        return cls(fingerprint(repr(rows)), rows, data if file_encoding(data) else None)

    def encoding(self, chosen: str | None) -> str | None:
        return file_encoding(self.file, chosen) if self.file else None

    def rows(self, encoding: str | None) -> Rows:
        return read_rows(self.file, encoding) if self.file and encoding else self.cells

    def examples(self, in_use: str) -> dict[str, str]:
        """For each encoding, some words as it reads them. Those that it would change come first."""
        lines = (line for line in (self.file or b"").splitlines() if not line.isascii())
        sample = b"\n".join(lines)[:_SAMPLE_SIZE].replace(b"\x00", b"")

        def words(encoding: str) -> list[str]:
            found = re.split(r'[\s,;|"<>]', printable(decoded(b" " + sample, encoding)))
            return [word[:20] for word in dict.fromkeys(found) if not word.isascii()]

        now = set(words(in_use))
        return {
            encoding: ", ".join(sorted(words(encoding), key=now.__contains__)[:_WORDS_SHOWN])
            for encoding in ENCODINGS
        }

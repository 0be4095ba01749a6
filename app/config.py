"""The settings of a server. Each comes from an argument, or else from the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

VERSION = "2.0.0"
MAX_PREDICTION_BYTES = 100 * 1024**2  # for both files of an estimate together


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = field(default="", repr=False)
    public_url: str = ""
    password: str = field(default="", repr=False)
    proxies: int = 0
    # Where `baserate serve` listens. Under another server this is not known.
    listening: str = ""
    port: int = 0
    fits_dir: Path | None = None  # in which its workers share the labs' fits

    @classmethod
    def read(
        cls,
        data_dir: str | Path | None = None,
        public_url: str | None = None,
        proxies: int = 0,
    ) -> "Settings":
        folder = data_dir or user_data_path("base-rate-workshop", appauthor=False)
        return cls(
            Path(folder).expanduser().resolve(),
            os.environ.get("DATABASE_URL", ""),
            _public_url(public_url) if public_url else "",
            os.environ.get("BASERATE_PASSWORD", ""),
            proxies,
        )


def _public_url(text: str) -> str:
    url = urlsplit(text.strip())
    # Reading the port raises ValueError if it is not a number.
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
        raise ValueError("it must start with http:// or https:// and name a host")
    if url.query or url.fragment or url.username:
        raise ValueError("it cannot hold a user name, a query or a fragment")
    return url.geturl().rstrip("/")


def folder_of(name: str) -> Path:
    """A wheel carries templates/ and static/ inside the package; a checkout has them next to it."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name

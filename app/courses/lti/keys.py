"""This server's own signing key, and the platforms' public keys."""

from collections import defaultdict
from math import inf
from threading import BoundedSemaphore, Lock
from time import monotonic
from typing import Any

from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_pem_private_key,
)
from pylti1p3.registration import Registration

from app.courses.lti.client import PlatformSession
from app.courses.lti.errors import PlatformFailed, PlatformUnreachable
from app.courses.lti.platforms import Platform
from app.courses.lti.queries import platforms
from app.db.database import Database
from app.i18n import N_

FETCH_SECONDS = 4
FRESH_SECONDS = 600  # after which the keys are fetched again
USABLE_SECONDS = 24 * 3600  # for how long they are used while that fails
PAUSE_SECONDS = 5  # after a fetch that failed, or that a forged launch asked for
MAX_WAITING = 6  # requests. Any more would take up the threads that serve students.

Keys = list[dict[str, Any]]


def _generate() -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def own_keys(db: Database) -> Registration:
    """The library's description of a tool, with only its keys filled in."""
    private = platforms.private_key(db, _generate)
    # Checking the primes takes 50 ms, and we made them ourselves.
    key = load_pem_private_key(private.encode(), None, unsafe_skip_rsa_key_validation=True)
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    registration = Registration().set_tool_private_key(private)
    registration.set_tool_public_key(public.decode())
    return registration


class PlatformKeys:
    """One request at a time fetches a platform's keys, and the others share the result."""

    def __init__(self) -> None:
        self._keys: Keys = []
        self._fetched_at = self._paused_until = -inf
        self._failure = ""
        self._fetching, self._waiting = Lock(), BoundedSemaphore(MAX_WAITING)

    def current(self, platform: Platform, since: float) -> Keys:
        age = since - self._fetched_at
        if age < FRESH_SECONDS:
            return self._keys
        try:
            return self.newer_than(platform, since)
        except PlatformFailed:
            if age < USABLE_SECONDS:
                return self._keys
            raise

    def newer_than(self, platform: Platform, since: float) -> Keys:
        if not self._waiting.acquire(blocking=False):
            raise PlatformUnreachable(N_("The course site has not answered yet."))
        try:
            with self._fetching:
                if self._fetched_at < since and monotonic() >= self._paused_until:
                    self._fetch(platform)
                if self._failure:
                    raise PlatformFailed(self._failure)
                return self._keys
        finally:
            self._waiting.release()

    def pause(self) -> None:
        """It does not lengthen a pause, so that forged launches cannot keep a new key out."""
        if monotonic() >= self._paused_until:
            self._paused_until = monotonic() + PAUSE_SECONDS

    def _fetch(self, platform: Platform) -> None:
        try:
            self._keys, self._fetched_at, self._failure = _download(platform), monotonic(), ""
        except PlatformFailed as cause:
            self._failure = cause.args[0]  # untranslated, because other requests share it
            self.pause()


def _download(platform: Platform) -> Keys:
    with PlatformSession(platform, FETCH_SECONDS) as session:
        response = session.get(platform.keys_url)
    try:
        keys = response.json()["keys"] if response.ok else []
        # LTI signs with RS256. A token must not get to choose a weaker way.
        usable = [it for it in keys if (it["kty"], it.get("alg", "RS256")) == ("RSA", "RS256")]
    except (ValueError, LookupError, TypeError):
        usable = []
    if not usable:
        raise PlatformFailed(
            N_("The course site sent no keys (HTTP %(status)s).", status=response.status_code)
        )
    return usable


BY_ADDRESS: defaultdict[str, PlatformKeys] = defaultdict(PlatformKeys)

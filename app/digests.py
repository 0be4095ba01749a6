"""Hashes that stand for a secret or a text."""

from hashlib import sha256


def digest(secret: str) -> str:
    """What is stored in place of a secret. The secrets are random, so they need no salt."""
    return sha256(secret.encode()).hexdigest()


def fingerprint(secret: str) -> str:
    """A short name for a secret, which may be put in a form or an address."""
    return digest(f"fingerprint {secret}")[:12]

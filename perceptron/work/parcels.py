"""Large values, such as files and earlier work, which the tab keeps sealed and the work refers to by name."""

import base64
import hashlib
import hmac
import os
import zlib
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ..core.errors import InputError
from ..tables import MAX_BYTES

NONCE = 12  # bytes

Value = TypeVar("Value")


class Parcel:
    def __init__(self, content: bytes) -> None:
        self.content, self.digest = content, hashlib.sha256(content).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parcel) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


class Missing(Exception):
    """The tab has a parcel that the server has not. The argument is its name."""


class Parcels:
    """Those at hand, by name. `used` gathers the ones that are read or written."""

    def __init__(self, key: bytes, known: Mapping[str, Parcel], lost: Collection[str] = ()) -> None:
        self.key, self.known, self.lost = key, dict(known), lost
        self.used: dict[str, Parcel] = {}

    def get(self, name: str) -> Parcel:
        if name not in self.known:
            if name in self.lost:
                raise InputError("The browser has deleted it from its storage.")
            raise Missing(name)
        return self.used.setdefault(name, self.known[name])

    def put(self, parcel: Parcel) -> str:
        """The name tells nothing of the content to anyone who lacks the key."""
        name = hmac.new(self.key, parcel.digest.encode(), "sha256").hexdigest()[:24]
        self.known[name] = self.used[name] = parcel
        return name

    def write(self, value: object) -> tuple[bytes, tuple[str, ...]]:
        """The value as JSON, and the names that stand for its parcels there."""
        names: list[str] = []

        def refer(parcel: Parcel) -> str:
            names.append(self.put(parcel))
            return names[-1]

        return msgspec.json.encode(value, enc_hook=refer), tuple(names)

    def read(self, written: bytes | str, kind: type[Value]) -> Value:
        """A file that the browser has deleted comes back empty, so that it costs only itself."""

        def fetch(_: type, name: Any) -> Parcel:
            return Parcel(b"") if name in self.lost and name not in self.known else self.get(name)

        return msgspec.json.decode(written, type=kind, dec_hook=fetch)


def seal(parcel: Parcel, key: bytes) -> str:
    """A parcel outlasts its tab on the visitor's disk, but the key doesn't."""
    nonce = os.urandom(NONCE)
    return base64.b64encode(
        nonce + AESGCM(key).encrypt(nonce, zlib.compress(parcel.content, 1), None)
    ).decode()


def unseal(sealed: bytes, key: bytes) -> Parcel | None:
    try:
        packed = AESGCM(key).decrypt(sealed[:NONCE], sealed[NONCE:], None)
        return Parcel(zlib.decompressobj().decompress(packed, MAX_BYTES))
    except (InvalidTag, ValueError, zlib.error):
        return None

"""Signs and masks text with a seat's secret, by HMAC-SHA1: a board's `hashlib` has no other."""

from __future__ import annotations

import hashlib
from binascii import hexlify

MASKED_BYTES = 40  # two digests; every mask has this length, so its length tells nothing
_BLOCK_BYTES, _INNER_PAD, _OUTER_PAD = 64, 0x36, 0x5C


def _sha1(data: bytes) -> bytes:
    return hashlib.new("sha1", data).digest()


def hmac(key: bytes, message: bytes) -> bytes:
    """Return the HMAC-SHA1 of RFC 2104."""
    key = _sha1(key) if len(key) > _BLOCK_BYTES else key
    key += bytes(_BLOCK_BYTES - len(key))
    inner = _sha1(bytes([byte ^ _INNER_PAD for byte in key]) + message)
    return _sha1(bytes([byte ^ _OUTER_PAD for byte in key]) + inner)


def in_hex(data: bytes) -> str:
    return hexlify(data).decode()


def sign(secret: str, *words: str) -> str:
    return in_hex(hmac(secret.encode(), " ".join(words).encode()))


def mask(secret: str, use: str, nonce: str, data: bytes) -> bytes:
    """Pad the data with spaces and mask it. Doing the same again unmasks it."""
    stream = b"".join([hmac(secret.encode(), f"{use} {nonce} {at}".encode()) for at in (0, 1)])
    data += b" " * (MASKED_BYTES - len(data))
    return bytes([byte ^ key for byte, key in zip(data, stream)])


def is_same(guess: str, truth: str) -> bool:
    """Compare two secrets in constant time."""
    differences = len(guess) ^ len(truth)
    for one, other in zip(guess.encode(), truth.encode()):
        differences |= one ^ other
    return not differences

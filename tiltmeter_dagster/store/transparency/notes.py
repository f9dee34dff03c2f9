"""C2SP signed notes with Ed25519.

A key's name holds the key itself, so any note can be checked on its own. Whose key it is, only a pin can tell.
"""

import hashlib
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tiltmeter_dagster.core.errors import TiltmeterError

_ED25519 = b"\x01"
_SIGNATURE_LINE = re.compile(r"^— tiltmeter/([0-9a-f]{64}) ([A-Za-z0-9+/]{91}=)\n", re.M)


@dataclass(frozen=True)
class PublicKey:
    raw: bytes

    @classmethod
    def of(cls, secret: Ed25519PrivateKey) -> Self:
        return cls(secret.public_key().public_bytes_raw())

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """From a verifier key, or from its name alone."""
        found = re.match(r"tiltmeter/([0-9a-f]{64})", text)
        key = cls(bytes.fromhex(found[1])) if found else None
        return key if key and text in (key.name, key.verifier_key) else None

    @property
    def name(self) -> str:
        return f"tiltmeter/{self.raw.hex()}"

    @property
    def key_id(self) -> bytes:
        return hashlib.sha256(self.name.encode() + b"\n" + _ED25519 + self.raw).digest()[:4]

    @property
    def verifier_key(self) -> str:
        """The spelling that other tools for signed notes read."""
        return f"{self.name}+{self.key_id.hex()}+{b64encode(_ED25519 + self.raw).decode()}"


def sign(text: str, secret: Ed25519PrivateKey) -> str:
    key = PublicKey.of(secret)
    return f"{text}\n— {key.name} {b64encode(key.key_id + secret.sign(text.encode())).decode()}\n"


def open_note(note: str, source: object, pinned: PublicKey | None = None) -> tuple[str, PublicKey]:
    """The text and who signed it. Signatures that witnesses have added are passed over."""
    text, _, signatures = note.rpartition("\n\n")
    if not (line := _SIGNATURE_LINE.search(signatures)):
        raise TiltmeterError(f"{source} is not a signed note: no signature of tiltmeter's follows a blank line.")
    text, key, signature = text + "\n", PublicKey(bytes.fromhex(line[1])), b64decode(line[2])
    try:
        # base64 has spare bits, and a second spelling of a signature would be an edit that goes unseen.
        if b64encode(key.key_id + signature[4:]).decode() != line[2]:
            raise InvalidSignature
        Ed25519PublicKey.from_public_bytes(key.raw).verify(signature[4:], text.encode())
    except InvalidSignature:
        raise TiltmeterError(f"{source}: the signature does not match the text.") from None
    if pinned and key != pinned:
        raise TiltmeterError(f"{source} is signed by {key.name}, not by {pinned.name}.")
    return text, key


def who_signed(key: PublicKey, *, pinned: bool) -> str:
    caveat = "the pinned key." if pinned else "which is NOT pinned: anyone can make a key. Pin one with --key."
    return f"Signed by {key.name}, {caveat}"

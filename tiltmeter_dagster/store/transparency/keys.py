"""The home's signing key, and the public key that an auditor pins."""

import os
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from filelock import FileLock

from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.files import read_text, write_atomically
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.store.transparency.notes import PublicKey

PUBLIC_KEY = "key.pub"


def signing_key(home: Home) -> Ed25519PrivateKey:
    """Made on first use."""
    path = home.signing_key_file
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with FileLock(path.with_name(".lock")):
        if not path.exists():
            pem = Ed25519PrivateKey.generate().private_bytes(
                serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
            )
            write_atomically(path, pem, mode=0o600)
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise TiltmeterError(f"{path} is open to other users, so nothing is signed with it. Run `chmod 600` on it.")
    try:
        secret = serialization.load_pem_private_key(path.read_bytes(), password=None)
    except (TypeError, ValueError):
        secret = None
    if not isinstance(secret, Ed25519PrivateKey):
        raise TiltmeterError(f"{path} is not an unencrypted Ed25519 key in PEM format. Restore it from a backup.")
    return secret


def public_key_file(key: PublicKey) -> bytes:
    return f"{key.verifier_key}\n".encode()


def pinned_key(given: str) -> PublicKey:
    """`given` is a public key, or a file that holds one."""
    if key := PublicKey.parse(given.strip()):
        return key
    if os.path.isfile(given) and (key := PublicKey.parse(read_text(Path(given)).strip())):  # noqa: PTH113 (Path raises on a long name)
        return key
    raise UsageError(f"{given} is neither a public key, which starts with tiltmeter/, nor a file that holds one.")

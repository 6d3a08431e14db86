"""Who may call: whoever has the workspace's token, or a fresh signature made with it."""

import hmac
import math
import time
from threading import Lock

from cachetools import TLRUCache

REFUSAL = "The runtime refused the token; use the one in this workspace's secrets folder."


class Access:
    def __init__(self, token: str) -> None:
        self._token = token
        self._lock = Lock()
        # Until they expire. Another Cypher caller can see a signature in SHOW TRANSACTIONS.
        self._spent: TLRUCache[str, float] = TLRUCache(math.inf, lambda _, end, __: end, time.time)

    def admits(self, authorization: str, method: str = "", body: bytes = b"") -> bool:
        """`Bearer TOKEN`, or once the plugin's `Signature EXPIRES-NONCE.HMAC` over this request."""
        scheme, _, proof = authorization.partition(" ")
        if scheme != "Signature" or not method:
            return scheme.lower() == "bearer" and _same(proof, self._token)
        stamp, _, proof = proof.partition(".")
        signed = f"{stamp}\n{method}\n".encode() + body
        if not _same(proof, hmac.new(self._token.encode(), signed, "sha256").hexdigest()):
            return False
        expires = float(stamp.partition("-")[0])
        with self._lock:
            fresh = proof not in self._spent and expires > time.time()
            self._spent[proof] = expires
        return fresh


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())

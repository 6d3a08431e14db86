"""The runtime's memory stays flat only with settings that glibc reads when a process starts."""

import os
import platform
import sys

# These caches keep small freed blocks between large ones, which then cannot be joined and reused.
# Reading would grow by a gigabyte over 100,000 orders.
TUNABLES = "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0"


def restart_with_tunables() -> None:
    """Run this command anew in this process, unless it has them. The user's own come last."""
    given = os.environ.get("GLIBC_TUNABLES", "")
    if platform.libc_ver()[0] == "glibc" and TUNABLES not in given:
        os.environ["GLIBC_TUNABLES"] = f"{TUNABLES}:{given}".rstrip(":")
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])

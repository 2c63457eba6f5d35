"""What a process has used. Only Linux and macOS tell it."""

import re
import sys
from pathlib import Path


def children():
    """CPU seconds of the processes that have ended, and the peak memory of the largest in MB."""
    usage = _usage("RUSAGE_CHILDREN")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return usage.ru_utime + usage.ru_stime, megabytes


def peak_memory():
    """Of this process, in MB."""
    if sys.platform == "linux":  # There the usual figure would start from the parent's.
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3
    return _usage("RUSAGE_SELF").ru_maxrss / 1e6


def _usage(whose):
    if sys.platform == "win32":
        sys.exit("This benchmark needs Linux or macOS.")
    import resource

    return resource.getrusage(getattr(resource, whose))

from pathlib import Path

import psutil


def usable_mb(container_limit: Path = Path("/sys/fs/cgroup/memory.max")) -> int:
    """The machine's memory, or the container's share of it, past which the kernel kills the worker."""
    total = psutil.virtual_memory().total
    limit = container_limit.read_text().strip() if container_limit.exists() else "max"
    return (total if limit == "max" else min(total, int(limit))) // 2**20

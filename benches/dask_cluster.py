"""A real Dask scheduler and workers, each a process that listens only on 127.0.0.1. The tests use it too."""

import contextlib
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import distributed


@contextlib.contextmanager
def loopback_cluster(workers: int) -> Iterator[tuple[Any, list[subprocess.Popen[bytes]]]]:
    """A client, and the processes of its workers, which have one thread each and no nanny."""
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        file = str(pathlib.Path(folder, "scheduler.json"))
        local = [
            "--host=127.0.0.1",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
            f"--scheduler-file={file}",
        ]

        def start(role: str, *flags: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *local, *flags]
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port=0")
        processes = [
            start("worker", "--nthreads=1", "--no-nanny", f"--local-directory={folder}")
            for _ in range(workers)
        ]
        with distributed.Client(scheduler_file=file, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
            yield client, processes

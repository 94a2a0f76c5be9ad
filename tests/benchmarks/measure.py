"""What the benchmarks share."""

import os
import subprocess
from statistics import median, quantiles
from time import perf_counter


def milliseconds(call):
    start = perf_counter()
    call()
    return (perf_counter() - start) * 1000


def spread(times):
    return f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"


def report(name, figure, budget):
    print(f"| {name} | {figure} | {budget} |", flush=True)


def start_times(commands, runs=9):
    """Median milliseconds from launch until each command's window is painted, run in turn.

    Each command prints a line at that moment. The first round warms the disk cache.
    """
    times = [[] for _ in commands]
    environment = os.environ | {"BONECAST_REPORT_READY": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    for _ in range(runs + 1):
        for command, taken in zip(commands, times, strict=True):
            start = perf_counter()
            with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
                assert process.stdout.readline().strip() == b"ready", command
                taken.append((perf_counter() - start) * 1000)
                process.kill()
    return [median(taken[1:]) for taken in times]

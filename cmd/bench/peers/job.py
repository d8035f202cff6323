"""What every peer's script shares: its job, a clock, and the way to report."""

import json
import os
import resource
import sys
import time

_job = json.loads(sys.argv[-1])
args = sys.argv[1:-1]
cores, scale, data_dir = _job["cores"], _job["scale"], _job["data_dir"]


def path(name):
    """The path of a file in the scratch space."""
    return os.path.join(_job["dir"], name)


def _cpu():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(u.ru_utime + u.ru_stime for u in usages)


class Clock:
    """Times the body of a with statement."""

    def __enter__(self):
        self.seconds, self.cpu = -time.perf_counter(), -_cpu()
        return self

    def __exit__(self, *_):
        self.seconds += time.perf_counter()
        self.cpu += _cpu()


def report(clock, quality):
    print(json.dumps({"seconds": clock.seconds, "cpu": clock.cpu, "quality": quality}))

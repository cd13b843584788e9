"""Where a run's games are played, unless that is a cluster."""

from contextlib import AbstractContextManager, nullcontext

from .jobs import B, Job, Workers, this_process

MAX_JOBS = 256


def local_workers(job: Job[B], jobs: int) -> AbstractContextManager[Workers[B]]:
    if (count := min(jobs, job.games)) > 1:
        from .processes import processes

        return processes(job, count)
    return nullcontext(this_process(job))

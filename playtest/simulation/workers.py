"""Where a run's games are played, unless that is a cluster."""

from contextlib import AbstractContextManager, nullcontext

from .batches import Plan, Workers, this_process

MAX_JOBS = 256


def local_workers(plan: Plan, jobs: int) -> AbstractContextManager[Workers]:
    if (count := min(jobs, plan.games)) > 1:
        from .processes import processes

        return processes(plan, count)
    return nullcontext(this_process(plan))

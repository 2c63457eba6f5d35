"""Runs a stage of a job by itself."""

from cardprob.core.jobs import Job, Round


def finished(work):
    """What a stage of a job finds."""
    found = []

    def rounds():
        found.append((yield from work))
        yield Round(True)

    Job(rounds).result()
    return found[0]

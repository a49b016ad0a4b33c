"""Runs the slowest sections on another core. Threads cannot: igraph holds the interpreter's lock.

Each section has a random stream of its own, so the page is the same wherever it runs.
"""

import contextlib
import copy
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator

import joblib

from mnc.core.notices import collect_notices
from mnc.reporting._pictures import page_style
from mnc.reporting._section import DoesNotApply, Finding, Topic
from mnc.reporting._study import LARGE_EDGES, Study

# These name no node, and need none of the rewired copies that the other sections share.
SECTIONS = ("embedding", "geometry")
# On a smaller graph, they take less time than starting Python does.
MIN_EDGES = 10_000
# It lives for seconds, so collecting its garbage would only cost time.
PROGRAM = f"import gc; gc.disable(); from {__name__} import work; work()"


@contextlib.contextmanager
def started(study: Study, topics: list[Topic]) -> Iterator[Callable[[], dict[str, Finding]]]:
    """Start on these sections if that pays, and give a function that waits for their findings.

    The caller makes any finding that is missing, and so meets any error itself.
    """
    # A second copy of a larger graph could exhaust the memory.
    pays = MIN_EDGES <= study.plain.ecount() <= LARGE_EDGES and not study.projected
    if not (pays and topics and joblib.cpu_count() > 1):
        yield dict
        return
    nameless = copy.copy(study)
    nameless.given = study.simple  # The user's attributes may be large, or impossible to send.
    # Only these two processes can reach the files, so nobody else's bytes are unpickled.
    with tempfile.TemporaryFile() as job, tempfile.TemporaryFile() as results:
        pickle.dump((nameless, topics), job)
        job.seek(0)
        process = subprocess.Popen(
            # -P keeps a student's own random.py, in the current folder, from being imported.
            [sys.executable, "-P", "-c", PROGRAM],
            stdin=job,
            stdout=results,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )

        def findings() -> dict[str, Finding]:
            failed = process.wait()
            results.seek(0)
            return {} if failed else pickle.load(results)

        try:
            yield findings
        finally:
            process.kill()
            process.wait()


def work() -> None:
    """Be the second process."""
    study, topics = pickle.load(sys.stdin.buffer)
    findings = {}
    with page_style(), collect_notices():
        for topic in topics:
            with contextlib.suppress(DoesNotApply):
                findings[topic.key] = topic.analyse(study)
    pickle.dump(findings, sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # The caller would otherwise wait while Python frees every object.

"""Which measures take weights, and the notice for a result in which only some do."""

from collections.abc import Collection

from mnc.core.notices import notice

WALK_MEASURES = ("eigenvector", "katz", "pagerank", "hub", "authority")
WEIGHTED = ("degree", "in_degree", "out_degree", *WALK_MEASURES, "weighted_coreness")


def note_weights(
    measures: Collection[str], weight: str | None, weighted: Collection[str] = WEIGHTED
) -> None:
    """Say which measures used the edge attribute `weight` as a strength, if only some did."""
    used = [name for name in measures if name in weighted]
    others = [name for name in measures if name not in weighted]
    if weight is not None and used and others:
        notice(f"Edge weights are strengths in {', '.join(used)}, but not in {', '.join(others)}.")

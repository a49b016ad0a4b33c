"""The explorer of cas post-processing on ABCD+o²."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy import optimize, sparse

from mnc import communities, models
from mnc.core.covers import incidence, read_cover
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.preparation import prepare
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import CLUSTERED, Subject
from mnc.overlapping.comparison import matrix_onmi
from mnc.overlapping.refinement import refined
from mnc.plot.artists.cover import CoverDrawing, memberships
from mnc.plot.artists.graph import NO_EDGES, node_area

# Fixed sizes keep the points and the cores of the communities in place while η moves.
BENCHMARK: dict[str, Any] = {
    "n": 420,
    "min_degree": 10,
    "max_degree": 30,
    "sizes": [75, 65, 60, 55, 50, 50, 45],
    "outliers": 20,
}


def cas_thresholds(graph: "GraphLike | None" = None) -> Explorer:
    """Turn ECG's partition into a cover with two cas thresholds, beside the truth (8.4, 8.6).

    Parameters
    ----------
    graph
        Your own graph, which is shown before and after. By default it is an ABCD+o² graph, with
        controls for its overlap and noise. Past 40,000 nodes or 300,000 edges, a part is used.

    Examples
    --------
    >>> explorer = mnc.explore.cas_thresholds()
    >>> explorer.result.onmi > explorer.result.ecg_onmi
    True
    """
    own = None if graph is None else Subject(graph, "", simple=True, limits=CLUSTERED)

    @functools.lru_cache(maxsize=64)
    def study(seed: int, **model: Any) -> dict[str, Any]:
        g = own.graph if own else models.overlapping_abcd(**BENCHMARK, **model, seed=seed)
        labels = communities.detect(g, "ecg", seed=seed)
        partition = incidence(labels, np.arange(len(labels)), len(labels))
        reference = partition if own else read_cover(g, "communities")
        return {
            "xy": own.xy if own else np.c_[g.vs["x"], g.vs["y"]],
            "links": prepare(g, weight=WEIGHT).matrix,
            "reference": reference,
            "partition": partition if own else _in_colours_of(partition, reference),
            "ecg_onmi": matrix_onmi(partition, reference),
        }

    def compute(remove_below: float, add_from: float, seed: int, **model: Any) -> dict[str, Any]:
        known = study(seed, **model)
        found = refined(known["links"], known["partition"], remove_below, add_from)
        return {**known, "found": found, "onmi": matrix_onmi(found, known["reference"])}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, bottom=0.01, wspace=0.02)
        left, right = map(CoverDrawing, figure.subplots(1, 2))
        titles = [f"ECG on {own.caption}" if own else "Planted (edges not drawn)", "ECG, then cas"]
        if own and own.graph.is_weighted():
            titles[1] += ", both with weights"
        for drawing, title in zip((left, right), titles, strict=True):
            drawing.frame(own.xy if own else np.array([[-1.1, -1.1], [1.1, 1.1]]))
            # The figure's texts are drawn once; a title of the axes would cost 5 ms a frame.
            size = drawing.ax.title.get_fontsize()
            figure.text(0.5, 1.02, title, size=size, ha="center", transform=drawing.ax.transAxes)

        def update(result: Result) -> None:
            area = min(110, 1.8 * node_area(len(result.xy)))
            covers = [m[:, own.drawn] if own else m for m in (result.reference, result.found)]
            labels = [
                f"community no., {when}" for when in ("by ECG" if own else "planted", "after cas")
            ]
            told = dict(zip(labels, map(memberships, covers), strict=True))
            for drawing, members in zip((left, right), covers, strict=True):
                drawing.show_cover(result.xy, own.edges if own else NO_EDGES, members, area=area)
                if own:
                    own.describe(drawing, told)
                else:
                    numbered(drawing, told, movable=False)

        return update

    def readout(result: Result) -> dict[str, Any]:
        rows = {} if own else {"oNMI of ECG": result.ecg_onmi, "oNMI after cas": result.onmi}
        found, before = result.found.sum(axis=0), result.reference.sum(axis=0)
        for label, test in {"several communities": np.greater, "no community": np.less}.items():
            planted = "" if own else f" (planted {test(before, 1).sum()})"
            rows[f"nodes in {label}"] = f"{test(found, 1).sum():,}{planted}"
        return rows

    def code(r: Result) -> str:
        return listing(
            own.code if own else _model_code(r),
            f'partition = mnc.communities.detect(g, "ecg", seed={r.seed})',
            "cover = mnc.overlapping.refine(g, partition, "
            f"remove_below={r.remove_below:z.2f}, add_from={r.add_from:.2f})",
            "mnc.plot.cover(g, cover)",
            {}
            if own
            else {
                "oNMI of ECG": 'mnc.overlapping.onmi(g, partition, "communities")',
                "oNMI after cas": 'mnc.overlapping.onmi(g, cover, "communities")',
            },
            "counts = np.array([sum(v in nodes for nodes in cover) for v in partition.index])",
            "" if own else 'planted = np.array([len(own) for own in g.vs["communities"]])',
            {
                f"nodes in {label}": f"(counts {test}).sum()"
                + f', "planted", (planted {test}).sum()' * (own is None)
                for label, test in {"several communities": "> 1", "no community": "== 0"}.items()
            },
        )

    controls = {
        "remove_below": slider("remove below t₁", -0.2, 0.6, 0.1, step=0.02),
        "add_from": slider("add from t₂", 0.02, 0.6, 0.1, step=0.02),
    }
    if own is None:
        controls["eta"] = slider("overlap η", 1, 2, 1.3, step=0.05)
        controls["xi"] = slider("noise ξ", 0.1, 0.8, 0.2, step=0.05)
    return Explorer(
        "From a partition to a cover",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=readout,
        code=code,
        random=True,
        slow=own is not None and own.graph.ecount() > 10_000,
        height=4.1,
    )


def _model_code(result: Result) -> str:
    fixed = ", ".join(f"{name}={value}" for name, value in BENCHMARK.items())
    moving = f"eta={result.eta:.3g}, xi={result.xi:.3g}, seed={result.seed}"
    return f"g = mnc.models.overlapping_abcd(\n    {fixed},\n    {moving},\n)"


def _in_colours_of(members: sparse.csr_array, reference: sparse.csr_array) -> sparse.csr_array:
    """Reorder the rows, and add empty ones, so that each sits in the row of its best match."""
    count = max(members.shape[0], reference.shape[0])
    shared = (reference @ members.T).toarray()
    shared = np.pad(shared, [(0, count - size) for size in shared.shape])
    padded = members.copy()
    padded.resize((count, members.shape[1]))
    return padded[optimize.linear_sum_assignment(shared, maximize=True)[1]]

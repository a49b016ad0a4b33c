"""Watch a GCN move the nodes of a graph, epoch by epoch (sections 6.4 and 6.7)."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import groups_of
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.style import BLUE, GREY, RED

EPOCHS, EPOCH_STEP = 200, 2


def gcn_training(graph: "GraphLike | None" = None) -> Explorer:
    """Watch a GCN move the nodes of a graph, epoch by epoch (sections 6.4 and 6.7).

    Parameters
    ----------
    graph
        Your own graph; the karate club by default. The groups are its ``community`` attribute, or
        else Leiden's. Of a large graph, the part in the picture is used. Direction is ignored, and
        weights count.

    Examples
    --------
    >>> explorer = mnc.explore.gcn_training()
    >>> explorer.controls["epoch"].value = 200
    >>> bool(explorer.result.accuracy > 0.85)
    True
    """
    subject = Subject(graph, "karate", simple=True)
    g, names = subject.part, node_index(subject.part)
    (groups, groups_code), degrees = groups_of(g), np.array(g.degree())
    leaders = pd.Series(degrees).groupby(groups).idxmax().to_numpy()
    labels = dict(zip(names[leaders].tolist(), groups[leaders].tolist(), strict=True))
    if len(labels) < 2:
        raise InputError("This graph has a single community, so there are no labels to learn.")
    tasks: dict[str, dict[str, Any]] = {
        "groups": {"features": "adjacency", "labels": labels},
        "roles": {"features": "structure"},
    }

    @functools.lru_cache(maxsize=4)
    def history(task: str, seed: int) -> tuple[list[dict[str, Any]], np.ndarray]:
        network, frames = embeddings.GraphNetwork(g, dim=2, seed=seed, **tasks[task]), []
        for _ in range(0, EPOCHS + 1, EPOCH_STEP):
            frame: dict[str, Any] = {"xy": network.embed().to_numpy(), "accuracy": np.nan}
            if task == "groups":
                frame["predicted"] = network.predict().to_numpy()
                frame["accuracy"] = np.delete(frame["predicted"] == groups, leaders).mean()
            frames.append(frame)
            network.train(EPOCH_STEP)
        return frames, np.array(network.losses[: EPOCHS + 1])

    def compute(epoch: int, task: str, seed: int) -> dict[str, Any]:
        frames, losses = history(task, seed)
        return {**frames[epoch // EPOCH_STEP], "losses": losses}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(np.eye(2))
        (ahead,), (done,) = (
            right.plot([], [], color=colour, label="loss") for colour in (GREY, BLUE)
        )
        (now,) = right.plot([], [], "o", color=RED, clip_on=False)
        right.set(xlim=(0, EPOCHS), ylim=(0, 1.1), xlabel="epoch", ylabel="loss / first loss")
        right.set_title(subject.weighted_caption)

        def update(result: Result) -> None:
            area = np.full(len(names), 0.35 * node_area(len(names)))
            if result.task == "groups":
                colours, area[leaders] = group_colours(groups), 260
                left.set_title("Only the large nodes' groups are known")
            else:
                colours = colormaps["viridis"](np.log1p(degrees) / np.log1p(degrees.max()))
                left.set_title("No labels; brighter nodes have more edges")
            # The two columns have unrelated scales.
            xy = (result.xy - result.xy.min(axis=0)) / np.ptp(result.xy, axis=0).clip(1e-12)
            drawing.show(xy, subject.edges, color=colours, area=area)
            told = {"group": groups} | (
                {"predicted": result.predicted} if result.task == "groups" else {}
            )
            subject.describe(drawing, told, movable=False)
            shares = result.losses / result.losses[0]
            ahead.set_data(np.arange(EPOCHS + 1), shares)
            done.set_data(np.arange(result.epoch + 1), shares[: result.epoch + 1])
            now.set_data([result.epoch], [shares[result.epoch]])

        return update

    def readout(result: Result) -> dict[str, float]:
        learnt = {"accuracy on the other nodes": result.accuracy} if result.task == "groups" else {}
        return {"loss": result.losses[result.epoch], **learnt}

    return Explorer(
        "A GCN, epoch by epoch",
        controls={
            "epoch": slider("epoch", 0, EPOCHS, 20, step=EPOCH_STEP),
            "task": choice("learn", {"groups, from one label each": "groups", "roles": "roles"}),
        },
        compute=compute,
        setup=setup,
        play="epoch",
        readout=readout,
        varies={"loss": 0.05, "accuracy on the other nodes": 0.1},
        code=lambda r: listing(
            subject.part_code,
            f"options = {tasks[r.task]!r}",
            f"network = mnc.embeddings.GraphNetwork(g, dim=2, seed={r.seed}, **options)",
            f"mnc.plot.graph(g, positions=network.train({r.epoch}).embed())",
            listing(
                groups_code,
                'right = (network.predict() == groups).drop(list(options["labels"]))',
                {"accuracy on the other nodes": "right.mean()"},
            )
            * (r.task == "groups"),
            {"loss": "network.train(1).losses[-1]"},
        ),
        random=True,
    )

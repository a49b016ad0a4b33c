"""Explorers of how embeddings learn: node2vec's walks, and a GCN's epochs (chapter 6)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, largest_component, node_index
from mnc.core.seeds import seeded
from mnc.embeddings._frames import read_links
from mnc.embeddings._walks import walk_array
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._groups import groups_of, part_code
from mnc.explore._subject import Subject
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._style import BLUE, GREY, RED, THEORY

BIASES = {f"1/{2**-k}" if k < 0 else str(2**k): 2.0**k for k in range(-4, 5)}
WALKS, WALK_LENGTH = 300, 30
EPOCHS, EPOCH_STEP = 200, 2


def biased_walks(graph: "GraphLike | None" = None) -> Explorer:
    """Steer node2vec's walks with p and q (section 6.4).

    Parameters
    ----------
    graph
        Your own graph; a random geometric one by default. Of a large graph, the part in the
        picture is walked. Direction and weights are ignored.

    Examples
    --------
    >>> explorer = mnc.explore.biased_walks(ig.Graph.Ring(80))
    >>> explorer.controls["p"].value = 16
    >>> bool(explorer.result.distance[-1] > 12)
    True
    """
    with seeded(1):
        subject = Subject(ig.Graph.GRG(250, 0.1) if graph is None else graph, "", simple=True)
    if graph is None:
        subject.name = "A random geometric graph"
        subject.code = "with mnc.seeded(1):\n    g = ig.Graph.GRG(250, 0.1)"
    g, a = read_links(subject.part, None)
    giant = largest_component(g)
    start = giant[np.hypot(*(subject.xy[giant] - subject.xy[giant].mean(axis=0)).T).argmin()]
    hops, joined, common = np.array(g.distances(start)[0]), a.toarray(), (a @ a).toarray()

    def walk(p: float, q: float, seed: int) -> np.ndarray:
        found = walk_array(
            a, start[None], p=p, q=q, walks=WALKS, walk_length=WALK_LENGTH, seed=seed
        )
        return found[:, :-1]

    def compute(p: float, q: float, seed: int) -> dict[str, Any]:
        walks = walk(p, q, seed)
        last, here, after = walks[:, :-2].ravel(), walks[:, 1:-1].ravel(), walks[:, 2:].ravel()
        near = common[last, here]
        odds = np.array([np.full(len(near), 1 / p), near, (common[here, here] - 1 - near) / q])
        back, beside = np.mean(after == last), joined[last, after].mean()
        return {
            "walks": walks,
            "distance": hops[walks].mean(axis=0),
            "steps": [back, beside, 1 - back - beside],
            "expected": (odds / odds.sum(axis=0)).mean(axis=1),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.caption)
        left.plot(*subject.xy[start], "*", color="black", markersize=15, zorder=4)
        plain = right.plot(hops[walk(1, 1, 0)].mean(axis=0), **THEORY)
        biased = right.plot([], [], color=BLUE)
        top = 1.35 * hops[walk(16, 1 / 16, 0)].mean(axis=0).max()
        right.set(xlim=(0, WALK_LENGTH), ylim=(0, top), xlabel="step", ylabel="hops from the start")
        right.set_title(f"Mean of {WALKS} walks")
        right.legend(biased + plain, ["these p and q", "p = q = 1"], ncols=2, loc="upper left")

        def update(result: Result) -> None:
            visits, first = np.bincount(result.walks.ravel(), minlength=len(hops)), result.walks[0]
            area = node_area(len(hops)) * 0.25 + 150 * np.sqrt(visits / visits.max())
            colours = group_colours(np.where(visits, 0, -1))
            path = np.c_[first[:-1], first[1:]]
            drawing.show(subject.xy, subject.edges, color=colours, area=area / 2, highlighted=path)
            drawing.highlighted.set(linewidth=2.2, zorder=3.5)
            biased[0].set_data(np.arange(WALK_LENGTH), result.distance)

        return update

    name = node_index(g).tolist()[start]
    kinds = ["steps back", "steps to a shared neighbour", "steps outward"]
    return Explorer(
        "Walks under p and q",
        controls={
            "p": choice("p (small: step back)", BIASES, 1.0, ordered=True),
            "q": choice("q (small: go outward)", BIASES, 1.0, ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: dict(zip(kinds, zip(r.steps, r.expected, strict=True), strict=True)),
        code=lambda r: (
            f"{part_code(subject)}\nwalks = mnc.embeddings.random_walks(\n    g, p={r.p:g}, "
            f"q={r.q:g}, start={name!r}, walks={WALKS}, walk_length={WALK_LENGTH}, seed={r.seed}\n)"
            "\nmnc.plot.graph(g, size=[sum(walk.count(v) for walk in walks) for v in "
            "mnc.plot.layout(g).index])"
        ),
        random=True,
    )


def gcn_training(graph: "GraphLike | None" = None) -> Explorer:
    """Watch a GCN move the nodes of a graph, epoch by epoch (sections 6.4 and 6.7).

    Parameters
    ----------
    graph
        Your own graph; the karate club by default. The groups are its ``community`` attribute, or
        else Leiden's. Of a large graph, the part in the picture is used. Direction and weights are
        ignored.

    Examples
    --------
    >>> explorer = mnc.explore.gcn_training()
    >>> explorer.controls["epoch"].value = 200
    >>> bool(explorer.result.accuracy > 0.85)
    True
    """
    subject = Subject(graph, "karate", simple=True)
    g, names = subject.part, node_index(subject.part)
    (groups, _), degrees = groups_of(g), np.array(g.degree())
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
            right = (
                network.predict().to_numpy() == groups
                if task == "groups"
                else [np.nan] * len(names)
            )
            frames.append(
                {"xy": network.embed().to_numpy(), "accuracy": np.delete(right, leaders).mean()}
            )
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
        (ahead,), (done,) = right.plot([], [], color=GREY), right.plot([], [], color=BLUE)
        (now,) = right.plot([], [], "o", color=RED, clip_on=False)
        right.set(xlim=(0, EPOCHS), ylim=(0, 1.1), xlabel="epoch", ylabel="loss / first loss")
        right.set_title(subject.caption)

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
            "epoch": slider("epoch", 0, EPOCHS, 0, step=EPOCH_STEP),
            "task": choice("learn", {"groups, from one label each": "groups", "roles": "roles"}),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda r: (
            f"{part_code(subject)}\noptions = {tasks[r.task]!r}\n"
            f"xy = mnc.embeddings.gcn(g, dim=2, epochs={r.epoch}, seed={r.seed}, **options)\n"
            "mnc.plot.graph(g, positions=xy)"
        ),
        random=True,
    )

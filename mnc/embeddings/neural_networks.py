"""Two-layer graph neural networks: GCN and GraphSAGE."""

from typing import Any, Literal, Self

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse, special

from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, in_node_order, node_index, node_position
from mnc.core.seeds import Seed, generator
from mnc.core.vectors import coordinates, dimension
from mnc.embeddings._descent import Adam, Weights, column_sums, new_layers
from mnc.embeddings._refex import ego_net_features
from mnc.embeddings.frames import as_embedding, graph_and_matrix, linked


class GraphNetwork:
    """A graph neural network that you can train step by step and then apply (section 6.4).

    Two layers mix each node's features with its neighbours' and give the embedding. One more
    linear layer learns to turn that into the known `labels` or, without labels, back into the
    node's own features. Directions and loops are left out, and an isolated node
    with no features of yours gets zeros, each with a notice. Repeats add up.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    layer
        ``"gcn"`` takes a mean over the node and its neighbours, weighted by degrees. ``"sage"``
        sets the node's own values beside the mean of a sample of neighbours, and scales the hidden
        layer's rows to length 1.
    features
        ``"structure"`` is the degree and the edges in the ego-net. ``"adjacency"`` is the node's
        row of A, and needs labels. Or give a DataFrame by node name, or an array in node order.
        Except for rows of A, each feature is divided by its largest size.
    labels
        The classes of some nodes, as a dict or Series by name. A list in node order, or an
        attribute's name, marks the unknown ones by None.
    dim, hidden
        Columns of the embedding, and of the layer before it.
    sample
        The most neighbours that ``"sage"`` looks at, drawn anew in each epoch. Once trained, it
        uses them all.
    weight
        Edge attribute holding strengths, which then weight the means.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Attributes
    ----------
    losses : list of float
        The loss at the start of each epoch so far.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> leaders = {0: "instructor", 33: "president"}
    >>> network = mnc.embeddings.GraphNetwork(karate, features="adjacency", labels=leaders, seed=1)
    >>> network.train(100).predict()[[11, 14]].tolist()
    ['instructor', 'president']
    """

    def __init__(
        self,
        graph: GraphLike,
        *,
        layer: Literal["gcn", "sage"] = "gcn",
        features: Any = "structure",
        labels: Any = None,
        dim: int = 3,
        hidden: int = 8,
        sample: int = 5,
        weight: str | None = WEIGHT,
        seed: Seed = None,
    ) -> None:
        self._sage = one_of("layer", layer, ("gcn", "sage")) == "sage"
        self._sample, self._rng = integer("sample", sample, at_least=1), generator(seed)
        self._kind = features if isinstance(features, str) else None
        self._graph, self._weight = graph, weight
        self._scale: Any = None
        self._columns = getattr(features, "columns", None)
        self._g, self._a, self._x = self._read(graph, features)
        n, inputs = self._x.shape
        self._known, self._answers, self._classes = _read_labels(self._g, labels)
        if labels is None and self._kind == "adjacency":
            raise InputError("features='adjacency' needs labels. To learn without any, use sdne.")
        dim, hidden = dimension(dim, n), dimension(hidden, n, "hidden")
        outputs, copies = inputs if labels is None else len(self._classes), 1 + self._sage
        shapes = [(copies * inputs, hidden), (copies * hidden, dim), (dim, outputs)]
        self._adam = Adam(new_layers(shapes, self._rng))
        self._mixing = self._means(self._a)
        self.losses = self._adam.losses

    def train(self, epochs: int = 200) -> Self:
        """Take this many more steps of Adam on the whole graph, and return the network."""
        self._adam.descend(self._loss_and_slopes, integer("epochs", epochs))
        return self

    def embed(self, graph: "GraphLike | None" = None, *, features: Any = None) -> pd.DataFrame:
        """Embed the training graph, or another one with the same kind of features."""
        g, a, x, mixing = self._g, self._a, self._x, self._mixing
        if graph is not None or features is not None:
            if self._kind == "adjacency" or (features is None) == (self._kind is None):
                raise InputError(
                    "Another graph needs the kind of features that the network learnt from: yours "
                    "as features=, or none for 'structure'. Rows of A fit only their own graph."
                )
            g, a, x = self._read(self._graph if graph is None else graph, self._kind or features)
            mixing = self._means(a)
        vectors = self._forward(self._adam.weights, mixing, x)[-1]
        return as_embedding(g, vectors, linked(a) | (self._kind is None))

    def predict(self, graph: "GraphLike | None" = None, *, features: Any = None) -> pd.Series:
        """Give each node its likeliest label. The arguments are those of `embed`."""
        if len(self._classes) == 0:
            raise InputError("This network was given no labels to predict. Pass labels=.")
        embedding, (matrix, bias) = self.embed(graph, features=features), self._adam.weights[-1]
        best = (embedding.to_numpy() @ matrix + bias).argmax(axis=1)
        return pd.Series(self._classes[best], embedding.index, name="predicted")

    def _read(self, graph: GraphLike, features: Any) -> tuple[ig.Graph, sparse.csr_array, Any]:
        g, a = graph_and_matrix(graph, self._weight, directed=False)
        if not isinstance(features, str):
            if self._columns is not None and isinstance(features, pd.DataFrame):
                features = features.reindex(columns=self._columns)
            x = coordinates(g, features)
        elif one_of("features", features, ("structure", "adjacency")) == "adjacency":
            return g, a, a / a.data.mean()
        else:
            ego_net = ego_net_features(a, a, directed=False)
            x = np.c_[ego_net["degree"], ego_net["edges inside"]]
        if self._scale is None:
            self._scale = np.where(x.any(axis=0), np.abs(x).max(axis=0), 1)
        if x.shape[1] != len(self._scale):
            raise InputError(f"The network learnt from {len(self._scale)} features. Give as many.")
        return g, a, np.ascontiguousarray(x / self._scale)

    def _means(self, a: sparse.csr_array) -> sparse.csr_array:
        """Return the matrix that mixes neighbours' values."""
        if self._sage:
            totals = np.repeat(a @ np.ones(a.shape[1]), np.diff(a.indptr))
            return sparse.csr_array((a.data / totals, a.indices, a.indptr), shape=a.shape)
        looped = a + sparse.eye_array(a.shape[0])
        root = sparse.diags_array(looped.sum(axis=1) ** -0.5)
        return root @ looped @ root

    def _forward(self, weights: Weights, mixing: sparse.csr_array, x: Any) -> tuple[Any, Any, Any]:
        """Return the hidden layer, what its rows were divided by, and the embedding."""

        def layer(values: Any, matrix: np.ndarray, bias: np.ndarray) -> np.ndarray:
            if not self._sage:
                return mixing @ (values @ matrix) + bias
            own, others = matrix[: values.shape[1]], matrix[values.shape[1] :]
            return values @ own + mixing @ (values @ others) + bias

        hidden, lengths = np.maximum(layer(x, *weights[0]), 0), None
        if self._sage:
            lengths = np.sqrt(np.einsum("ij,ij->i", hidden, hidden) + 1e-12)[:, None]
            hidden /= lengths
        return hidden, lengths, layer(hidden, *weights[1])

    def _loss_and_slopes(self, weights: Weights) -> tuple[float, Weights]:
        mixing = self._mixing
        if self._sage:
            mixing = self._means(sample_neighbours(self._a, self._sample, self._rng))
        hidden, lengths, vectors = self._forward(weights, mixing, self._x)
        loss, d3 = self._judge(vectors @ weights[2][0] + weights[2][1])
        backwards = mixing.T

        def ways(slope: np.ndarray) -> list[np.ndarray]:
            """Send a slope back to the node itself, and along the edges that the values came by."""
            return [slope] * self._sage + [backwards @ slope]

        # Each d is the loss's slope in a layer's values.
        d2 = d3 @ weights[2][0].T
        sent = ways(d2)
        d1 = sum(map(np.dot, sent, np.hsplit(weights[1][0].T, len(sent))))
        if self._sage:
            d1 = (d1 - hidden * np.einsum("ij,ij->i", hidden, d1)[:, None]) / lengths
        d1 *= hidden > 0
        return loss, [
            [np.vstack([given.T @ slope for slope in slopes]), column_sums(d)]
            for given, slopes, d in [
                (self._x, ways(d1), d1),
                (hidden, sent, d2),
                (vectors, [d3], d3),
            ]
        ]

    def _judge(self, output: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the mean squared error or the cross-entropy, and its slope in the output."""
        if len(self._classes) == 0:
            error = output - self._x
            return np.mean(error**2), 2 / error.size * error
        # With a row per class, the sums run along the long side.
        logs = special.log_softmax(output[self._known].T.copy(), axis=0)
        slope = np.zeros_like(output)
        slope[self._known] = np.exp(logs).T
        slope[self._known, self._answers] -= 1
        return -logs[self._answers, np.arange(logs.shape[1])].mean(), slope / len(self._known)


def sample_neighbours(a: sparse.csr_array, most: int, rng: np.random.Generator) -> sparse.csr_array:
    """Keep a uniform sample of the entries of each row."""
    degrees, order = np.diff(a.indptr), np.arange(a.nnz)
    firsts, crowds = a.indptr[:-1][degrees > most], degrees[degrees > most]
    for k in range(most if len(crowds) else 0):  # The first steps of a shuffle, in all long rows.
        here, there = firsts + k, firsts + k + (rng.random(len(crowds)) * (crowds - k)).astype(int)
        order[here], order[there] = order[there], order[here]
    counts = np.minimum(degrees, min(most, a.shape[1]))
    starts = np.r_[0, np.cumsum(counts)]
    kept = order[np.repeat(a.indptr[:-1] - starts[:-1], counts) + np.arange(starts[-1])]
    return sparse.csr_array((a.data[kept], a.indices[kept], starts), shape=a.shape)


def _read_labels(g: ig.Graph, labels: Any) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """Return the labelled nodes' positions, their class numbers, and the classes."""
    if labels is None:
        return np.empty(0, int), np.empty(0, int), pd.Index([])
    if isinstance(labels, dict | pd.Series):
        given, names = dict(labels.items()), node_index(g)
        for stranger in given.keys() - set(names):
            node_position(g, stranger)  # Raises, and suggests a name.
        labels = [given.get(name) for name in names]
    elif isinstance(labels, str):
        labels = g.vs[labels] if labels in g.vs.attributes() else labels
    # As objects, whole numbers beside a None stay whole.
    if isinstance(labels, list):
        labels = np.fromiter(labels, object, len(labels))
    values = in_node_order(g, labels, "labels")
    known = np.flatnonzero(values.notna())
    answers, classes = pd.factorize(values.iloc[known].infer_objects())
    if len(classes) < 2:
        raise InputError("labels must name at least two classes. Leave it out to learn without.")
    return known, answers, classes


def gcn(graph: GraphLike, *, epochs: int = 200, seed: Seed = None, **options: Any) -> pd.DataFrame:
    """Embed the nodes with a graph convolutional network (section 6.4, Figure 6.11).

    By default it learns from degrees and ego-nets, so that nodes in like roles lie close.

    Parameters
    ----------
    graph, seed, **options
        As for `GraphNetwork`, such as ``dim``, ``features``, ``labels`` and ``weight``.
    epochs
        Steps of training.

    Examples
    --------
    >>> x = mnc.embeddings.gcn(ig.Graph.Formula("a-b-c-d-e"), dim=2, seed=1)
    >>> np.allclose(x.loc["a"], x.loc["e"])
    True
    """
    return GraphNetwork(graph, layer="gcn", seed=seed, **options).train(epochs).embed()


def graphsage(
    graph: GraphLike, *, epochs: int = 200, seed: Seed = None, **options: Any
) -> pd.DataFrame:
    """Embed the nodes with GraphSAGE, which samples each neighbourhood (section 6.4).

    To embed nodes that training never saw, use `GraphNetwork` with ``layer="sage"``.

    Parameters
    ----------
    graph, epochs, seed, **options
        As for `gcn`.

    Examples
    --------
    >>> mnc.embeddings.graphsage(ig.Graph.Famous("Zachary"), dim=2, epochs=20, seed=1).shape
    (34, 2)
    """
    return GraphNetwork(graph, layer="sage", seed=seed, **options).train(epochs).embed()

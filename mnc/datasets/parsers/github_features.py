"""GitHub developers with their binary features, which only chapter 12 needs."""

import io
import json
import zipfile

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers import github

MEMBER = "git_web_ml/musae_git_features.json"
PROTECTED_FEATURE = 1793


def parse(paths: Paths) -> ig.Graph:
    """``features`` lists a node's feature numbers, and ``protected`` is the book's choice."""
    g = github.parse(paths)
    with zipfile.ZipFile(paths["features"]) as archive:
        features = json.loads(archive.read(MEMBER))
    g.vs["features"] = [tuple(features[name]) for name in g.vs["name"]]
    g.vs["protected"] = [int(PROTECTED_FEATURE in own) for own in g.vs["features"]]
    return g


def stand_in() -> dict[str, str | bytes]:
    """GitHub's stand-in, with one feature that goes with the label."""
    files = github.stand_in()
    ml = np.loadtxt(io.StringIO(files["nodes"]), delimiter=",", skiprows=1, usecols=2)
    has_it = np.random.default_rng(0).random(len(ml)) < 0.07 + 0.5 * ml
    features = {v: [v % 7, PROTECTED_FEATURE] if has else [v % 7] for v, has in enumerate(has_it)}
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(MEMBER, json.dumps(features))
    return {**files, "features": stream.getvalue()}


DATASETS = {"github-features": Dataset("GitHub", "github-features", parse, stand_in)}

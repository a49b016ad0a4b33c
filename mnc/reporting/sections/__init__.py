"""The sections of the page, in order."""

from mnc.reporting._section import Topic
from mnc.reporting.sections import (
    attributes,
    centrality,
    communities,
    correlations,
    degrees,
    embedding,
    geometry,
    null_models,
    robustness,
    summary,
)

TOPICS = [
    Topic("summary", "Summary", 1, "01-graph-theory.ipynb", summary.analyse),
    Topic("degrees", "Degrees", 2, "02-random-graphs.ipynb", degrees.analyse),
    Topic("null-models", "Null models", 2, "02-random-graphs.ipynb", null_models.analyse),
    Topic("centrality", "Central nodes", 3, "03-centrality.ipynb", centrality.analyse),
    Topic(
        "correlations",
        "Degree correlations",
        4,
        "04-degree-correlations.ipynb",
        correlations.analyse,
    ),
    Topic("communities", "Communities", 5, "05-communities.ipynb", communities.analyse),
    Topic("attributes", "Node attributes", 4, "04-degree-correlations.ipynb", attributes.analyse),
    Topic("embedding", "Embedding", 6, "06-node-embeddings.ipynb", embedding.analyse),
    Topic("robustness", "Robustness", 10, "10-robustness.ipynb", robustness.analyse),
    Topic("geometry", "Geometry test", 13, "13-detecting-geometry.ipynb", geometry.analyse),
]

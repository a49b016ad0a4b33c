"""The sections of the page, in order."""

from mnc.course.reporting._section import Topic
from mnc.course.reporting.sections._centrality import central_nodes
from mnc.course.reporting.sections._communities import groups
from mnc.course.reporting.sections._correlations import mixing
from mnc.course.reporting.sections._degrees import degrees
from mnc.course.reporting.sections._embedding import embedding
from mnc.course.reporting.sections._geometry import geometry_test
from mnc.course.reporting.sections._null_models import null_models
from mnc.course.reporting.sections._robustness import attacks
from mnc.course.reporting.sections._summary import summary

TOPICS = [
    Topic("summary", "Summary", 1, "01-graph-theory.ipynb", summary),
    Topic("degrees", "Degrees", 2, "02-random-graphs.ipynb", degrees),
    Topic("null-models", "Null models", 2, "02-random-graphs.ipynb", null_models),
    Topic("centrality", "Central nodes", 3, "03-centrality.ipynb", central_nodes),
    Topic("correlations", "Degree correlations", 4, "04-degree-correlations.ipynb", mixing),
    Topic("communities", "Communities", 5, "05-communities.ipynb", groups),
    Topic("embedding", "Embedding", 6, "06-node-embeddings.ipynb", embedding),
    Topic("robustness", "Robustness", 10, "10-robustness.ipynb", attacks),
    Topic("geometry", "Geometry test", 13, "13-detecting-geometry.ipynb", geometry_test),
]

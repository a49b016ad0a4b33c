"""Reads the graph, runs the sections and makes the page."""

import base64
import numbers
import os
from dataclasses import dataclass
from importlib import metadata, resources
from pathlib import Path
from typing import Any

import igraph as ig
import jinja2
import networkx as nx

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, graph_name
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import collect_notices, notice, plural, progress
from mnc.core.seeds import Seed, generator, integer_seed
from mnc.course.reporting._output import check_target, write
from mnc.course.reporting._pictures import page_style
from mnc.course.reporting._section import DoesNotApply, Finding, Topic
from mnc.course.reporting._study import Study
from mnc.course.reporting._words import printable, shortened
from mnc.course.reporting.sections import TOPICS
from mnc.io import read_graph

MAX_NODES, MAX_EDGES = 10_000_000, 20_000_000


@dataclass(frozen=True, repr=False)
class Report:
    """What `report` found. A notebook shows it as the page.

    Attributes
    ----------
    title
        The graph's name.
    remarks
        How the graph was read, and what holds for every section.
    findings
        By section: its ``headline``, ``text``, ``table`` and ``notes``.
    seed
        The seed that gives this page again.

    Examples
    --------
    >>> mnc.report(ig.Graph(3)).findings["communities"].headline
    'Skipped'
    """

    title: str
    remarks: list[str]
    findings: dict[str, Finding]
    seed: int

    @property
    def html(self) -> str:
        """The whole page, which needs no other file and no network."""
        return self._render(standalone=True)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page. Of existing files, only an unedited report is ever replaced."""
        return write(self.html, path)

    def _repr_html_(self) -> str:
        return self._render(standalone=False)

    def __repr__(self) -> str:
        lines = [f"  {topic.title}: {self.findings[topic.key].headline}" for topic in TOPICS]
        return "\n".join([self.title, *lines])

    def _render(self, *, standalone: bool) -> str:
        environment = jinja2.Environment(
            autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
        folder = resources.files(__package__)
        return environment.from_string((folder / "page.html").read_text("utf-8")).render(
            report=self,
            sections=[(topic, self.findings[topic.key]) for topic in TOPICS],
            style=(folder / "page.css").read_text("utf-8"),
            standalone=standalone,
            version=metadata.version("mnc"),
        )


def report(
    graph: "GraphLike | str | os.PathLike[str]",
    output: str | os.PathLike[str] | None = None,
    *,
    weight: Any = None,
    seed: Seed = 0,
    **reading: Any,
) -> Report:
    """Run the book's analyses on one graph, and make a page of them (chapters 1–6, 10 and 13).

    Each section has a picture, a finding in plain words and its chapter. Methods suit the graph's
    size, and each section says what it sampled or ignored. Loops are left out and repeats merged.
    A graph may have up to 10 million nodes and 20 million edges.

    Parameters
    ----------
    graph
        An igraph or networkx graph, or anything that `mnc.read_graph` reads.
    output
        Also save the page under this name, which is checked before the work starts.
    weight
        The edge attribute or the file's column that holds strengths, or False for none. By
        default it is ``es["weight"]``, if the graph has that.
    seed
        An int or a NumPy Generator. The same seed gives the same page.
    **reading
        Passed to `mnc.read_graph`, such as ``directed=True``.

    Returns
    -------
    Report
        It shows as the page in a notebook, and ``save(path)`` writes it.

    Examples
    --------
    >>> found = mnc.report(ig.Graph.Formula("hub - a:b:c:d"))
    >>> found.findings["centrality"].headline
    '“hub” has the highest PageRank'
    """
    generator(seed)
    seed = int(seed) if isinstance(seed, numbers.Integral) else integer_seed(seed)
    if output is not None:
        given = [graph, reading.get("nodes")]
        check_target(output, [Path(p).expanduser() for p in given if isinstance(p, str | Path)])
    g, weight, said = _read(graph, weight, reading)
    if g.vcount() > MAX_NODES or g.ecount() > MAX_EDGES:
        raise InputError(
            f"A report takes up to {MAX_NODES:,} nodes and {MAX_EDGES:,} edges, and this graph has "
            f"{plural(g.vcount(), 'node')} and {plural(g.ecount(), 'edge')}. Report on a subgraph."
        )
    study, findings = Study(g, weight, seed), {}
    with progress(None, "report", total=len(TOPICS)) as bar, page_style():
        for topic in TOPICS:
            bar.set_postfix_str(topic.title)
            findings[topic.key] = _analyse(topic, study)
            bar.update()
    remarks = list(map(printable, said + study.remarks))
    title = shortened(graph_name(g)) if "name" in g.attributes() else "Your graph"
    made = Report(title, remarks, findings, seed)
    if output is not None:
        made.save(output)
    return made


def _read(source: Any, weight: Any, reading: dict[str, Any]) -> tuple[ig.Graph, Any, list[str]]:
    """Return the graph, the attribute that holds its weights, and what the reader said."""
    if isinstance(source, ig.Graph | nx.Graph | Hypergraph):
        if reading:
            raise InputError(
                f"{next(iter(reading))}= is no option for a graph that is already read."
            )
        return as_graph(source, min_nodes=1), weight, []
    with collect_notices() as said:
        g = read_graph(source, weight=weight, **reading)
    for line in said:
        notice(line)
    return as_graph(g, min_nodes=1), False if weight is False else None, said


def _analyse(topic: Topic, study: Study) -> Finding:
    try:
        # The sections word for themselves what the analyses' notices would say.
        with collect_notices():
            return topic.analyse(study)
    except DoesNotApply as reason:
        return Finding("Skipped", str(reason))
    except InputError as error:
        # The report chose this call, so the user must not be told to mend their input.
        raise RuntimeError(f"A fault in mnc stopped the section {topic.title!r}.") from error

"""Reads the graph, runs the sections and makes the page."""

import base64
import numbers
import os
from dataclasses import dataclass, replace
from importlib import metadata, resources
from pathlib import Path
from typing import Any

import igraph as ig
import jinja2
import networkx as nx

from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, graph_name
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import collect_notices, notice, plural, progress
from mnc.core.seeds import Seed, generator, integer_seed
from mnc.explore.view import page as view_page
from mnc.io import read_graph
from mnc.reporting import _second_process
from mnc.reporting._output import check_target, write
from mnc.reporting._pictures import page_style
from mnc.reporting._section import DoesNotApply, Finding, Topic
from mnc.reporting._study import Study
from mnc.reporting._words import printable, shortened
from mnc.reporting.sections import TOPICS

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
            style=view_page.style() + (folder / "page.css").read_text("utf-8"),
            script=view_page.script(),
            policy=view_page.policy(),
            standalone=standalone,
            version=metadata.version("mnc"),
        )


def report(
    graph: "GraphLike | str | os.PathLike[str]",
    output: str | os.PathLike[str] | None = None,
    *,
    weight: Any = WEIGHT,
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
        The edge attribute or the file's column that holds strengths. By default it is
        ``es["weight"]``, if the graph has that. None (or False) ignores weights.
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
    g, weight, said = _read(graph, None if weight is False else weight, reading)
    if g.vcount() > MAX_NODES or g.ecount() > MAX_EDGES:
        raise InputError(
            f"A report takes up to {MAX_NODES:,} nodes and {MAX_EDGES:,} edges, and this graph has "
            f"{plural(g.vcount(), 'node')} and {plural(g.ecount(), 'edge')}. Report on a subgraph."
        )
    study = Study(g, weight, seed)
    findings = _findings(study)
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
    if weight is not WEIGHT:  # Otherwise the reader looks for a column of weights.
        reading = reading | {"weight": False if weight is None else weight}
    with collect_notices() as said:
        g = read_graph(source, **reading)
    for line in said:
        notice(line)
    return as_graph(g, min_nodes=1), None if weight is None else WEIGHT, said


def _findings(study: Study) -> dict[str, Finding]:
    """Run the sections, and take last those that a second process may have done meanwhile."""
    apart = [topic for topic in TOPICS if topic.key in _second_process.SECTIONS]
    findings: dict[str, Finding] = {}
    with (
        progress(None, "report", total=len(TOPICS)) as bar,
        page_style(),
        _second_process.started(study, apart) as done_apart,
    ):
        for topic in sorted(TOPICS, key=lambda topic: topic in apart):
            bar.label = f"report ({topic.title})"
            if topic in apart and topic.key not in findings:
                findings |= done_apart()
            if topic.key not in findings:
                findings[topic.key] = _analyse(topic, study)
            bar.update()
    return {topic.key: findings[topic.key] for topic in TOPICS}


def _analyse(topic: Topic, study: Study) -> Finding:
    try:
        # The sections word for themselves what the analyses' notices would say.
        with collect_notices():
            return replace(topic.analyse(study), view=study.drawing.take_view())
    except DoesNotApply as reason:
        return Finding("Skipped", str(reason))
    except InputError as error:
        # The report chose this call, so the user must not be told to mend their input.
        raise RuntimeError(f"A fault in mnc stopped the section {topic.title!r}.") from error

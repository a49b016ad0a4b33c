"""The view as a notebook's user meets it."""

import base64
import functools
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from mnc.core import files
from mnc.core.arguments import suggestion
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph
from mnc.core.notices import notice, plural
from mnc.core.seeds import Seed
from mnc.explore.kit import bundle, reruns, standalone
from mnc.explore.view import page, pictures
from mnc.explore.view.content import Content, gather
from mnc.plot.style import BLUE


class _Widget(anywidget.AnyWidget):
    _esm = bundle.script(page.MODULE)
    _css = page.style()
    packet = traitlets.Bytes().tag(sync=True)
    # Places among the nodes shown, since JSON would turn a name such as (1, 2) into another.
    selected: traitlets.List[int] = traitlets.List().tag(sync=True)


class View:
    """A live picture of a graph, as `mnc.view` makes it. Make it a cell's last line to show it.

    Examples
    --------
    >>> seen = mnc.view(ig.Graph.Formula("Ann - Bo - Cy"))
    >>> seen.selected = ["Bo"]
    >>> seen.selected
    ['Bo']
    """

    def __init__(self, content: Content) -> None:
        self._content = content
        self.widget = _Widget(packet=pictures.packet(content))

    @property
    def selected(self) -> list[Any]:
        """The names of the nodes that were clicked, lassoed or found, in node order."""
        return [self._content.names[place] for place in sorted(self.widget.selected)]

    @selected.setter
    def selected(self, names: Iterable[Any]) -> None:
        places = {name: place for place, name in enumerate(self._content.names)}
        names = [names] if isinstance(names, str) else list(names)
        for name in names:
            if name not in places:
                hint = suggestion(name, self._content.names)
                raise InputError(f"The view has no node {name!r}.{hint}")
        self.widget.selected = sorted({places[name] for name in names})

    @functools.cached_property
    def png(self) -> bytes:
        """The still picture, which shows wherever no script runs."""
        return pictures.still(self._content)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write one HTML file that needs no network. It holds all that the pointer tells.

        Parameters
        ----------
        path
            A name that ends in ``.html``.
        overwrite
            Replace a file that exists.

        Examples
        --------
        >>> mnc.view(ig.Graph.Ring(5)).save("ring.html").name
        'ring.html'
        """
        named = isinstance(path, str | os.PathLike)
        if not named or Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"A view is saved as a web page, such as 'view.html', not {path!r}.")
        target = Path(path).expanduser()
        title, packet = self._content.title, self.widget.packet
        whole = standalone.page(title, packet, self.png, page.MODULE, "mount", page.style())
        with files.explained(path):
            remedy = "Choose another name, or pass overwrite=True."
            files.write(target, whole, replace=overwrite, remedy=remedy)
        return target

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Offer the widget to a live page, and a still picture to every other."""
        still = {"image/png": base64.b64encode(self.png).decode(), "text/plain": repr(self)}
        return reruns.output(self.widget, still)

    def __repr__(self) -> str:
        content, colouring = self._content, self._content.colouring
        rows = [f"<View: {content.title}. Run this cell to point at it.", content.census]
        if colouring.values is not None:
            kind = "a scale" if colouring.scale else plural(len(colouring.names), "group")
            rows.append(f"colour: {colouring.title}, as {kind}")
        rows += [f"size: {content.sized_by}"] * bool(content.sized_by)
        return "\n  ".join(rows + content.left_out) + ">"


def view(
    graph: GraphLike,
    *,
    color: Any = BLUE,
    size: Any = None,
    positions: Any = None,
    weight: str | None = WEIGHT,
    seed: Seed = 0,
) -> View:
    """Show a graph that you can point at, zoom, search and lasso (section 1.12).

    Values per node are a list in node order, a Series or dict by name, or an attribute's name.
    The pointer tells a node's degree and attributes. Arcs get arrowheads, loops are rings, and
    repeats overlap. A view holds 150,000 nodes and 1.5 million edges, and says what it left out.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    color
        One colour, a colour for each node, or any values: groups get a legend, and numbers a scale.
    size
        One marker area in square points, or a value per node for the areas to follow.
    positions
        Two coordinates per node. By default they come from `mnc.plot.layout`.
    weight
        The edge attribute that widens an edge and makes it pull; by default ``"weight"``, if the
        graph has it. None ignores weights.
    seed
        Fixes the layout.

    Returns
    -------
    View
        ``selected`` lists the names of the chosen nodes, and ``save(path)`` writes a page.

    Examples
    --------
    >>> star = ig.Graph.Star(5)
    >>> mnc.view(star, color=star.degree())
    <View: your graph. Run this cell to point at it.
      5 nodes, 4 edges
      colour: degree, as a scale>
    """
    g = as_graph(graph)
    content = gather(g, color=color, size=size, positions=positions, weight=weight, seed=seed)
    for text in content.left_out:
        notice(text)
    return View(content)

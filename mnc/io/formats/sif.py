"""Reads Cytoscape's simple interaction format: a node, a kind of edge, and its neighbours."""

from mnc.io.draft import Draft, Listing
from mnc.io.origin import Origin
from mnc.io.tables.cells import plain_spaces


def read(origin: Origin, text: str) -> Draft:
    """Return the graph of a SIF file. If it has a tab, names may hold spaces."""
    listing, separator = Listing(origin), "\t" if "\t" in text else None
    for number, line in enumerate(plain_spaces(text).split("\n"), 1):
        cells = list(filter(None, map(str.strip, line.split(separator))))
        if len(cells) == 2:
            raise origin.error(number, "SIF needs a kind of edge between the names. Add one.")
        listing.nodes |= {name: {} for name in cells[:1] + cells[2:]}
        for neighbour in cells[2:]:
            listing.add_edge(number, (cells[0], neighbour), {"interaction": cells[1]})
    if not listing.nodes:
        raise origin.error(1, "it is empty. Check that it was saved whole.")
    return listing.draft()

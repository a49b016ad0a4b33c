"""Weighs the readings of a table: edges in two columns, two modes, a matrix, an adjacency list.

Each pair of columns gets points, mostly for what its cells hold. The best pair is taken if no other
comes within `MARGIN` and no other layout fits the cells. Otherwise the user is asked.
"""

from collections import Counter
from itertools import combinations

from mnc.io import titles as known
from mnc.io.draft import Draft
from mnc.io.formats import snap_konect
from mnc.io.meaning import adjacency_list, edge_list, matrix
from mnc.io.meaning.columns import Column
from mnc.io.meaning.header import WIDEST_EDGE_LIST, titled_rows
from mnc.io.origin import ADJACENCY_LIST, MATRIX, ONE_MODE_MATRIX, TWO_MODE_MATRIX, Choice, Options
from mnc.io.tables.cells import counts_up
from mnc.io.tables.table import Table

MARGIN = 1.25
FIRST_TWO = 2.3
KIND = {"text": 1, "whole": 0, "time": -1.5, "date": -4, "real": -4}
TITLED_AS_VALUE, ROW_NUMBER = -4, -1
# For two columns with the same names. Small numbers also meet by chance.
SHARED_TEXT, SHARED_NUMBERS = 6, 3
SOURCE_AND_TARGET, OTHER_CONVENTION, OPPOSITES, TWINS = 20, 7, 2.5, 1.5
MAX_WEIGHED, MAX_OFFERED = 30, 4
Pair = tuple[Column, Column]


def read_table(table: Table, grid: matrix.Grid | None = None) -> Draft:
    """Return the graph of the one reading that stands. A frame brings its own `grid`."""
    origin, options = table.origin, table.origin.options
    if options.format == "adjlist" and options.columns is None:
        return adjacency_list.from_rows(origin, table.rows())
    is_open = options.format is None and options.columns is None
    if grid is None and table.frame is None and (is_open or options.format == "matrix"):
        grid = matrix.find_grid(table, options.header, sure=not is_open)
    layouts = _matrices(grid, options) if grid and is_open else []
    if grid and (options.format == "matrix" or layouts is None):
        return matrix.read(grid)
    if table.width < 2 or options.format == "matrix":
        raise table.error(0, "an edge needs two names, and each line has one. Pass separator=.")
    rows, titles = titled_rows(table)
    is_cytoscapes = "shared interaction" in map(str.lower, titles) and not known.named_ends(titles)
    if options.columns is not None or is_cytoscapes:
        ends = edge_list.chosen_ends(titles, options.columns)
        pair = tuple(Column(rows, i, titles[i]) for i in ends if not known.is_untitled(titles[i]))
    elif is_open and not layouts and _is_plainly_adjacency_list(rows, titles):
        return adjacency_list.from_rows(origin, table.rows())
    else:
        columns = [Column(rows, i, title) for i, title in enumerate(titles[:MAX_WEIGHED])]
        pair = _ends(rows, columns, layouts or [], is_open)
        ends = [column.position for column in pair]
    # SNAP's and KONECT's comments say what kind of graph it is.
    is_declared = snap_konect.declared(origin, f"{snap_konect.KONECT}|{snap_konect.SNAP_SIZES}")
    if len(pair) == 2 and options.two_mode is None and not is_declared and _count_apart(*pair):
        problem = "the two columns have ids in common, but they may count different things."
        kinds = {True: "two kinds of node", False: "one kind of node"}
        raise rows.error(0, problem, two_mode=kinds)
    if options.format == "adjlist":
        origin.left_out(titles, ends)
        return adjacency_list.from_rows(origin, rows[:, ends].rows(), [titles[i] for i in ends])
    return edge_list.read(rows, titles, ends)


def _matrices(grid: matrix.Grid, options: Options) -> list[Choice] | None:
    """Return None if the table is surely a matrix, and else the matrices that it could be."""
    down, across, (height, width) = grid.down, grid.across, grid.body.codes.shape
    # pandas and R number both the rows and the columns of an edge list.
    is_listed = width < WIDEST_EDGE_LIST and (down or [])[:2] in (["0", "1"], ["1", "2"])
    matched = {*map(matrix.as_r_title, down or [])} & {*map(matrix.as_r_title, across or [])}
    if height <= (width if is_listed else 2 * width + 2) and 2 * len(matched) >= max(4, width):
        return None
    titles = across or []
    if known.named_ends([grid.corner, *titles] if down else titles) or width < (2 if down else 3):
        return []
    text_down = bool(down) and not all(map(matrix.is_entry, down or []))
    binary, zeros = grid.is_binary(), grid.zeros()
    # In an edge list, a hub called 0 fills only one of the first two columns.
    sparse = width > 2 and zeros.mean() >= 0.4 and zeros[:, :2].mean(axis=0).min() >= 0.25
    if height == width > 2 and not (down and across):
        marked = binary or zeros.diagonal().all()
        plain = marked or (grid.body.codes == grid.body.codes.T).all()
        # In an adjacency list, rows end early and their first cells count them.
        ragged = not grid.body.codes[:, -1].all() and counts_up(grid.body.column(0).tolist())
        if plain and not ragged and (width > 3 or across or text_down):
            return None
        if marked or (plain and width > 3):
            return [MATRIX]
        if width > WIDEST_EDGE_LIST and not ragged:
            return None if width > 2 * WIDEST_EDGE_LIST else [MATRIX]
    if down and across and height != width > 2 and (binary or (sparse and text_down)):
        return None
    has_values = any(map(known.names_a_value, titles)) or bool(known.twin_titles(titles[:3]))
    keyed = (text_down and width > 2) or (down and across and (text_down or width > 3))
    keyed = keyed or (down and across and zeros.mean() > 0.3)
    fits = (keyed and not has_values) or height < width > WIDEST_EDGE_LIST
    if not (fits or ((binary or sparse) and (height > 2 or across))):
        return []
    if options.two_mode:
        return None if binary or sparse else [MATRIX]
    return [TWO_MODE_MATRIX, ONE_MODE_MATRIX] if height == width else [TWO_MODE_MATRIX]


def _ends(rows: Table, columns: list[Column], layouts: list[Choice], is_open: bool) -> Pair:
    """Return the best pair of columns, or ask."""
    points = _points(columns)
    best, *others = ranked = sorted(points, key=points.__getitem__, reverse=True)
    rivals = [pair for pair in others if points[pair] > points[best] - MARGIN]
    if best != (first_two := (columns[0], columns[1])) and not any(c.title for c in first_two):
        rivals.insert(0, first_two)  # Without titles, no other pair is taken unasked.
    if _could_be_span(best):
        rivals += [pair for pair in others if pair[0].kind == pair[1].kind == "text"][:1]
    named = known.named_ends([column.title for column in columns], twins=False)
    is_named = named == (best[0].position, best[1].position)
    better = [] if is_named or len(rows) < 5 else [p for p in others if _outdoes(p, best)][:2]
    doubt = None if is_named else _doubt(best, columns)
    if is_open and not is_named and min(rows.codes.shape) > 2 and _lists_neighbours(columns, best):
        layouts = [*layouts, ADJACENCY_LIST]
    for a, b in (best, best[::-1]) if is_open else ():
        # Under the titles of an edge's ends, NA is a name like any other.
        if b.lists_several(a) or (b.has_gaps(a) and not is_named):
            doubt = f"a cell of column {b.title or b.position!r} may name several nodes, or none."
            listed = ADJACENCY_LIST[0], ADJACENCY_LIST[1] | _as_edges((a, b))[1]
            layouts = [*layouts, listed]
    if is_open and not layouts and doubt and sum(c.is_binary for c in columns) > 1:
        layouts = [MATRIX]
    if not len(rows) or not (better or rivals or layouts or doubt):
        return best
    kin = [(a, b) for a, b in ranked if a.shared(b) > (0 if points[a, b] > 0 else b.count * 0.9)]
    # Nobody means a graph on the nodes 0 and 1.
    pairs = [p for p in [*better, best, *rivals, *kin] if not all(c.is_binary for c in p)]
    offered = map(_as_edges, list(dict.fromkeys(pairs))[:MAX_OFFERED])
    raise rows.error(0, doubt or "this table can be read in several ways.", *layouts, *offered)


def _outdoes(pair: Pair, best: Pair) -> bool:
    """Whether the cells speak for another pair, although its titles or its place do not."""
    (a, b), titled = pair, known.has_ends([c.title for c in best])
    if any(c.kind not in ("text", "whole") or known.names_a_value(c.title) for c in pair):
        return False
    own = 0 if best[0].is_key and best[0] not in pair else _kinship(*best)  # It may count the rows.
    if not (titled or a.loops(b)) and _kinship(a, b) > 0.6 + own:
        return True
    if best[0].shared(best[1]):  # The best could be traits of the ends, as sex1 and sex2 are.
        is_finer = min(a.count, b.count) > max(c.count for c in best) and _kinship(a, b) > 0.6
        return is_finer and not a.is_key and (best[0].count < 4 or best[0].describes(a))
    # With two kinds of node, a third column of names could be one of them.
    (few, many), third = sorted(best, key=lambda c: c.count), b if a in best else a
    could_be = not titled and (third.kind == "text" or "id" in known.words(third.title))
    joins = many in pair or (few in pair and few.count == many.count)
    return could_be and joins and (third.count > few.count or few.describes(many))


def _could_be_span(pair: Pair) -> bool:
    """Whether "start" and "end", or "from" and "to", could be the two ends of a time."""
    source, kinds = known.words(pair[0].title), {column.kind for column in pair}
    is_start = source == ["start"] and "text" not in kinds
    return is_start or (kinds <= {"time", "date"} and bool(source) and "source" not in source)


def _points(columns: list[Column]) -> dict[Pair, float]:
    """Return the points of each pair of columns, with the source first."""
    titles = [column.title for column in columns]
    titled = any(titles[:2])
    own = {c: KIND[c.kind] + TITLED_AS_VALUE * (1 - c.filled) for c in columns}
    usable = []
    for column, before in zip(columns, ["", *titles], strict=False):
        is_index = titled and column is columns[0] and not column.title and len(columns) > 2
        if is_index or (known.names_a_value(column.title) and (before, column.title) != ("s", "t")):
            own[column] += TITLED_AS_VALUE
        elif not titled or column.kind not in ("date", "real"):
            usable.append(column)
        if column.kind == "whole" and column.is_key and len(column.codes) > (2 if titled else 9):
            own[column] += ROW_NUMBER
    by_title = dict.fromkeys(known.twin_titles(titles), TWINS)
    by_title |= dict.fromkeys(known.opposite_titles(titles), OPPOSITES)
    if named := known.named_ends(titles):
        ends = columns[named[0]], columns[named[1]]
        by_title[named] = OTHER_CONVENTION / 2 if _could_be_span(ends) else OTHER_CONVENTION
        if "source" in known.words(ends[0].title):
            by_title[named] = SOURCE_AND_TARGET
    points: dict[Pair, float] = {}
    for a, b in combinations(columns, 2):
        position = FIRST_TWO if [a, b] == usable[:2] else 0
        title, backwards = (by_title.get((s.position, t.position), 0) for s, t in [(a, b), (b, a)])
        a, b, title = (b, a, backwards) if backwards > title else (a, b, title)
        kinship = _kinship(a, b) if len(columns) > 2 else 0
        points[a, b] = own[a] + own[b] + position + kinship + title
    return points


def _kinship(a: Column, b: Column) -> float:
    """Ends share their names, but seldom on one row, as two unrelated columns would."""
    overlap = (shared := a.shared(b)) / (a.count + b.count - shared + 2)
    if shared and a.loops(b) >= a.loops_by_chance(b) / 2:
        overlap /= 2
    return overlap * (SHARED_TEXT if a.kind == "text" else SHARED_NUMBERS)


def _doubt(pair: Pair, columns: list[Column]) -> str | None:
    """Say what speaks against a pair, even if it is the best."""
    a, b = pair
    is_value = len(b.title) > 1 and known.names_a_value(b.title)
    if is_value and (columns[2:] or known.named_weight([b.title])):
        return f"the title {b.title!r} suggests weights or times, not nodes."
    if len(a.codes) < 3:
        return None
    mostly_binary = sum(c.is_binary for c in columns[1:]) > max(1, len(columns) / 2)
    if mostly_binary and (b.is_binary or not a.shared(b)):
        return "most columns hold only 0 and 1, as in a matrix."
    answers, alike = Counter(frozenset(c.sample) for c in columns).most_common(1)[0]
    is_keyed = columns[0].is_key and (b.count < 4 or (a.is_key and not a.shared(b)))
    if alike > 2 and 0 < len(answers) < 4 and is_keyed and len(a.codes) > 4:
        return "several columns hold the same few answers, as in a matrix. Write them as 0 and 1."
    if a.shared(b):
        return None
    traits = {b.title.lower(), columns[1].title.lower()} & known.NODE_TRAITS
    if (a.is_key or columns[0].is_key) and (traits or b.kind == "real"):
        return "this looks like a table of nodes. If so, pass it as nodes= beside the edge list."
    if len(columns) > WIDEST_EDGE_LIST and not b.title:
        return f"there are {len(columns)} columns without titles, and no plain pair of ends."
    return None


def _lists_neighbours(columns: list[Column], best: Pair) -> bool:
    """Whether three columns name the same nodes."""
    stem = best[1].title.rstrip("0123456789")
    series = [c.title for c in columns if c.kind == "text" or c.title.rstrip("0123456789") == stem]
    if known.numbered_series(series) > 2:
        return True
    for head in columns[: best[0].position]:  # as in ego,alter1,alter2
        names_people = set(known.words(head.title)) & known.NODE_WORDS - {"id", "label"}
        is_named = head.kind == "text" and not any(map(str.isdigit, "".join(head.sample)))
        chooses = is_named and known.twin_titles([c.title for c in best]) and head.title
        if (names_people or chooses) and head.is_key and head.kind == best[0].kind:
            return True
    for head in columns[:3]:
        names, kin = head.names, [head]
        for other in columns[head.position + 1 :]:
            inside = int((other.names & names).sum()) / max(other.count, 1)
            if head.kind == "text":
                is_kin = inside >= 0.25
            else:  # Weights are small numbers too, so this takes more.
                spread = other.filled < 1 or 2 * other.count >= kin[-1].count / len(columns)
                is_kin = head.is_key and head.count > 3 and inside >= 0.9 and spread
            distinct = all(2 * other.loops(c) < other.loops_by_chance(c) for c in kin if is_kin)
            if is_kin and distinct and not known.names_a_value(other.title):
                names, kin = names | other.names, [*kin, other]
        if len(kin) > 2:
            return True
    return False


def _is_plainly_adjacency_list(rows: Table, titles: list[str]) -> bool:
    """Whether rows of many lengths each start with a node of their own, and list the others."""
    if rows.width < 4 or not all(map(known.is_untitled, titles)) or rows.codes[:, -1].all():
        return False
    head, named = Column(rows, 0, ""), rows.codes > 0
    return head.is_key and len(set(named.sum(axis=1))) > 2 and head.names[rows.codes[named]].all()


def _count_apart(a: Column, b: Column) -> bool:
    """Whether two columns of numbers may number two kinds of thing, as users and films."""
    titles = [a.title, b.title]
    if {a.kind, b.kind} != {"whole"} or known.has_ends(titles) or not a.shared(b):
        return False
    loops, by_chance = a.loops(b), a.loops_by_chance(b)
    if not loops and by_chance > 5:
        return False  # Unrelated ids would have met on some row.
    titled = all(titles)
    fewer, more = sorted(max(column.whole) for column in (a, b))
    are_ids = all("id" in known.words(title) for title in titles)
    if titled and (loops or are_ids or fewer < 0.6 * more):
        return True
    if loops > 2 and 1 / 3 < loops / by_chance < 3 and fewer < 0.75 * more:
        return True  # Two ranges of ids, which meet as often as chance has it
    if not titled and (len(a.codes) < 8 or min(a.count, b.count) > 0.8 * max(a.count, b.count)):
        return False
    return any(a.counts_from(start) and b.counts_from(start) for start in (0, 1))


def _as_edges(pair: Pair) -> Choice:
    # A command takes a number for a position, so such a title cannot name its column.
    plain = all(c.title and not c.title.isdecimal() for c in pair)
    ends = tuple(c.title if plain else c.position for c in pair)
    gaps = {"format": "adjlist"} if pair[0].is_key and pair[1].filled < 1 else {}  # as for a boss
    return f"edges between the columns {ends[0]!r} and {ends[1]!r}", {"columns": ends} | gaps

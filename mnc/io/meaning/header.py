"""Tells a header from a first edge, mostly by whether its cells come back as names."""

import re
from collections.abc import Iterator

import numpy as np

from mnc.io import titles as known
from mnc.io.formats import snap_konect
from mnc.io.tables.cells import DATE, MISSING, NUMBER, is_number
from mnc.io.tables.table import MAX_TITLE_LINES, Table
from mnc.io.titles import NODE_WORDS, named_ends, twin_titles, words

WIDEST_EDGE_LIST = 4  # One without titles seldom has more than two ends, a weight and a time.
VALUE = re.compile(rf"(?:{DATE.pattern}|{NUMBER.pattern})\Z")
SYMBOLS = [["u", "v"], ["i", "j"], ["v1", "v2"], ["n1", "n2"]]


def titled_rows(table: Table) -> tuple[Table, list[str]]:
    """Return the rows below the header and any title, and a distinct title for each column."""
    origin, options, (first,) = table.origin, table.origin.options, table.top(1)
    commented = None
    for comment, titles in commented_titles(table) if options.header is not False else ():
        if named_ends(titles) == (0, 1) or (" " not in comment[2:] and known.has_ends(titles)):
            commented = commented or titles  # as in "# FromNodeId ToNodeId" and "#node1,node2"
    named = set(map(str, options.columns)) if isinstance(options.columns, list | tuple) else None
    is_named = options.header is None and named and named <= set(first) - {"0", "1"}
    if table.frame is not None:
        titles, rows = first, table[1:]
    elif commented and not _looks_like_header(first, table[1:]):
        titles, rows = commented, table
        origin.say("A comment has the header.")
    elif (position := _find_header(table, True if is_named else options.header)) is not None:
        titles, rows = table[position:].top(1)[0], table[position + 1 :]
        where = f"{origin.unit.capitalize()} {table.lines[position]} is the header"
        origin.say(f"{where}{', under a title' * bool(position)} (else pass header=False).")
        repeated = (rows.codes == table.codes[position]).all(axis=1)
        rows = rows[~repeated] if repeated.any() else rows
        for line in rows.lines[_row_of(rows, "Source", "Target")].tolist():
            raise origin.error(line, "a second table starts here.", skip={line - 1: "that table"})
        for gap in np.flatnonzero(np.diff(rows.lines[:-1]) > 1)[-1:] + 1:  # the last empty row
            if (top := rows[gap:, :2].top(1)[0])[0].lower() in NODE_WORDS and rows.has(*top) <= 2:
                raise rows.error(gap, "a table of nodes starts here. Move it to its own file.")
        # A spreadsheet's merged cells leave two rows of titles.
        if options.header is None and len(rows) > 5 and rows.codes[0].all() and _over_numbers(rows):
            second = "titles", {"skip": int(rows.lines[0]) - 1, "header": True}
            problem = "this could be a second row of titles, or an edge."
            raise rows.error(0, problem, second, header={True: "an edge"})
    else:
        # Without a header, a title is a lone cell on each line above an empty one.
        lone = int(((table.codes[:MAX_TITLE_LINES] > 0).sum(axis=1) > 1).argmax())
        if lone and table.lines[lone] > table.lines[lone - 1] + 1:
            table = table[lone:]
            origin.say(f"Skipped a title above {origin.unit} {table.lines[0]}.")
        if len(table) == 1 and table.width > WIDEST_EDGE_LIST and options.columns is None:
            raise table.error(0, "it is the only row, and too long for an edge. Check the file.")
        ends = " and ".join(map(repr, table.top(1)[0][:2]))
        origin.say(f"No header: the first edge joins {ends} (else pass header=True).")
        titles, rows = snap_konect.konect_titles(table), table
    keep = [i for i, title in enumerate(titles) if i < 2 or title or rows.codes[:, i].any()]
    return rows[:, keep], list(map(known.distinct_titles(titles).__getitem__, keep))


def commented_titles(table: Table) -> Iterator[tuple[str, list[str]]]:
    """Yield each comment that has a word for every column, with those words."""
    for comment in table.origin.comments[-1:] + table.origin.comments[:50]:
        for separator in (r"\t", r"[,;]", r"\s+"):
            titles = [title.strip() for title in re.split(separator, comment.strip("#% \t"))]
            if len(titles) == table.width:
                yield comment, titles


def _find_header(table: Table, header: bool | None) -> int | None:
    """Return the position of the header among the rows, or None. Rows above it are a title."""
    top = table.top(MAX_TITLE_LINES)
    full = [position for position, row in enumerate(top) if sum(map(bool, row)) > 1]
    if header is False or not full:
        return 0 if header else None
    for position in [p for p in full if p < max(1, len(table) - 1)]:
        if _looks_like_header(top[position], table[position + 1 :]):
            return position
        if table[position + 1 :, :2].has(*top[position][:2]):
            break  # An edge already, so the rest are too.
    table, numbers = table[full[0] :], [cell for cell in top[full[0]] if cell]
    has_count = not header and len(table) > 3 and numbers[-1] == str(len(table) - 1)
    if has_count and set(numbers[:-1]) == {str(len(np.unique(table.codes[1:, :2])))}:
        problem = "this could be an edge, or the numbers of nodes and edges."
        counts = {int(table.lines[0]): "counts"}
        raise table.error(0, problem, skip=counts, header={False: "an edge"})
    return full[0] if header or _over_numbers(table) or _lone_words(table) else None


def _lone_words(table: Table) -> bool:
    """Whether two words that occur nowhere else, as in "boss,worker", are titles. Ask if unsure."""
    first, *sample = table.top(MAX_TITLE_LINES + 1)
    i, j = twins[0] if (twins := twin_titles(first)) else (0, 1)
    ends = slice(i, j + 1, j - i)
    row, below, names = first[ends], table[1:, ends], [n for other in sample for n in other[ends]]
    if len(sample) < 2 or below.has(*row) or table[1:, :2].has(*first[:2]):
        return False
    if first == list(map(str, range(len(first)))):  # pandas, for a frame without titles
        return not any(map(is_number, names))
    if twins:  # as in "v1,v2 / v3,v4"
        are_names = any(re.fullmatch(rf"{re.escape(row[0][:-1])}(.|\d+)", name) for name in names)
    else:  # as in "user_ann,user_bob / user_cy,user_di"
        are_names = "_" in row[0] and any(set(words(row[0])) & set(words(n)) for n in names)
    are_words = all(len(c) > 1 + c.isascii() and re.sub(r"[ _.()/-]", "", c).isalpha() for c in row)
    if are_names or not (twins or are_words) or any(map(VALUE.match, first[2:])):
        return False
    looks = [(n.islower(), n.isupper(), any(map(str.isdigit, n)), len(n) == 1) for n in row + names]
    if (twins and not row[0][-1].isdigit()) or set(looks[:2]).isdisjoint(looks[2:]):
        return True
    # Among many edges that stand apart, one more is no surprise.
    if (np.bincount(below.codes.ravel())[below.codes[: len(sample)]] == 1).all(axis=1).any():
        return False
    problem = f"{row[0]!r} and {row[1]!r} occur nowhere else, so this could be a header or an edge."
    raise table.error(0, problem, header={True: "a header", False: "an edge"})


def _looks_like_header(row: list[str], below: Table) -> bool:
    """Whether a row has the titles that people give the two ends of an edge."""
    ends, pair = named_ends(row), [title.lower() for title in row[:2]]
    # These are titles even if a node is called Target. pandas gives the last to a bare frame.
    if pair == ["source", "target"] or (ends and known.named_weight(row)) or row[:3] == ["", *"01"]:
        return True
    if not len(below) and any(known.names_a_value(cell) for cell in row[2:] if len(cell) > 2):
        return True  # An export with no rows, as in "who,whom,weight"
    if pair in SYMBOLS:  # Titles, unless other nodes have such names
        return not any(re.fullmatch(r"[A-Za-z]\d*", n) for r in below.top(100) for n in r[:2])
    usual = known.SOURCE_WORDS | known.TARGET_WORDS | NODE_WORDS
    first_two = [(0, 1)] if len(row) > 1 and all(usual & set(words(t)) for t in row[:2]) else []
    if not (ends := ends or next(iter(known.opposite_titles(row) + first_two), None)):
        return False
    names, (source, target) = below[:, list(ends)], (row[i] for i in ends)
    # In "node1,node2 / node3,node4" and "user_ann,user_bob / user_cy,user_di" all rows are edges.
    stems = set(words(source)) & set(words(target))
    if len(names) and all(stems & set(words(name)) for name in names.top(1)[0]):
        return False
    # Files that were joined end to end repeat the header.
    return not names[~_row_of(names, source, target)].has(source, target)


def _row_of(rows: Table, first: str, second: str) -> np.ndarray:
    return (rows.texts == first)[rows.codes[:, 0]] & (rows.texts == second)[rows.codes[:, 1]]


def _over_numbers(table: Table) -> bool:
    """Whether the first row is all text, over a column of numbers, and none of its names recurs."""
    row, *sample = table.top(MAX_TITLE_LINES + 1)
    if not sample or any(map(VALUE.match, row)) or table[1:, :2].has(*row[:2]):
        return False
    columns = zip(row, *sample, strict=True)
    below = [set(cells) - {*MISSING} for title, *cells in columns if title not in MISSING]
    return not row[0] or any(cells and all(map(VALUE.match, cells)) for cells in below)

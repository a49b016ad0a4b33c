"""Tells a header from a first edge, and finds the columns that hold the two ends."""

import re

import pandas as pd

from mnc.io._text_table import TextTable

MAX_TITLE_LINES = 20
SOURCE_WORDS = {"source", "src", "from", "origin", "orig", "sender", "start", "tail", "follower"}
TARGET_WORDS = {"target", "tgt", "trg", "dst", "to", "destination", "dest", "receiver"}
TARGET_WORDS |= {"recipient", "end", "head", "followee", "followed"}
NODE_WORDS = {"id", "node", "vertex", "name", "label", "user", "person", "actor", "author"}
NODE_WORDS |= {"character", "friend", "ego", "alter", "gene", "protein", "parent", "child", "item"}
SYMBOLS = [["u", "v"], ["i", "j"], ["v1", "v2"], ["n1", "n2"]]


def words(title: str) -> list[str]:
    """Split a column's title, such as ``FromNodeId`` or ``id_1``, into lower-case words."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", title)]


def is_number(cell: str) -> bool:
    """Whether a cell is written like a number, with a decimal point or comma."""
    return re.fullmatch(r"[-+]?[.,]?\d([\d.,]| \d{3})*([eE][-+]?\d+)?", cell) is not None


def named_ends(titles: list[str]) -> tuple[int, int] | None:
    """Return the positions of the columns whose titles say source and target, if any do."""

    def find(vocabulary: set[str]) -> int | None:
        # "source" beats "source id", which beats "source type" and "start date".
        found = [
            (len(parts), not vocabulary & {"source", "target", "from", "to"} & set(parts), i)
            for i, parts in enumerate(map(words, titles))
            if vocabulary & set(parts) and set(parts) <= vocabulary | NODE_WORDS
        ]
        return min(found)[-1] if found else None

    source, target = find(SOURCE_WORDS), find(TARGET_WORDS)
    if source is not None and target is not None:
        return source, target
    # Numbered twins, such as v_id_1 and v_id_2
    for i, title in enumerate(titles[:-1]):
        twin = re.fullmatch(r"(.*\D)1", title)
        if twin and titles[i + 1] == twin[1] + "2" and NODE_WORDS & set(words(title)):
            return i, i + 1
    return None


def find_header(table: TextTable, header: bool | None) -> int | None:
    """Return the position of the header among the rows, or None. Rows above it are a title."""
    if header is False:
        return None
    cells = table.cells
    top = cells.iloc[: MAX_TITLE_LINES + 1].to_numpy().tolist()
    for position, row in enumerate(top[:-1] or top):
        if sum(map(bool, row)) < 2:
            continue
        if _looks_like_header(row, cells.iloc[position + 1 :]):
            return position
        if _names_recur(row[:2], cells.iloc[position + 1 :, :2]):
            break  # An edge already, so the rest are too.
    full = [position for position, row in enumerate(top) if sum(map(bool, row)) > 1]
    if header:
        return full[0] if full else 0
    if not full:
        return None
    row, sample = top[full[0]], top[full[0] + 1 :]
    if _unlike_the_rest(row, sample, cells) or _lone_words(table, full[0], sample):
        return full[0]
    return None


def _lone_words(table: TextTable, position: int, sample: list[list[str]]) -> bool:
    """Whether two words that occur nowhere else, as in "home,away", are titles. Ask if unsure."""
    row, below = table.cells.iloc[position, :2].tolist(), table.cells.iloc[position + 1 :, :2]
    wordlike = all(len(word) > 2 and word.replace(" ", "").isalpha() for word in row)
    names = [name for other in sample for name in other[:2]]
    if not wordlike or len(sample) < 2 or _names_recur(row, below):
        return False
    if any(map(is_number, table.cells.iloc[position, 2:])):  # It has a weight, as edges do.
        return False

    def style(name: str) -> tuple[bool, ...]:
        return name.islower(), name.isupper(), any(map(str.isdigit, name)), len(name) == 1

    if not {style(name) for name in row} & {style(name) for name in names}:
        return True
    # Among many edges that stand apart, one more is no surprise.
    uses = pd.Series(below.to_numpy().ravel()).value_counts()
    if any(uses[other[0]] == uses[other[1]] == 1 for other in sample):
        return False
    raise table.error(
        table.cells.index[position],
        f"{row[0]!r} and {row[1]!r} occur nowhere else, so this could be a header or an edge. "
        "Pass header=True or header=False.",
    )


def _looks_like_header(row: list[str], below: pd.DataFrame) -> bool:
    """Whether a row has the titles that people give the two ends of an edge."""
    ends = named_ends(row)
    if [title.lower() for title in row[:2]] in SYMBOLS:
        # These are titles unless other nodes have such names: a letter, and perhaps a number.
        sample = below.iloc[:100, :2].to_numpy().ravel()
        return not any(re.fullmatch(r"[A-Za-z]\d*", name) for name in sample)
    if ends is None:
        known = SOURCE_WORDS | TARGET_WORDS | NODE_WORDS
        if not all(known & set(words(title)) for title in row[:2]):
            return False
        ends = 0, 1
    names = below.iloc[:, list(ends)]
    titles = [row[i] for i in ends]
    # In "node1,node2 / node3,node4" and "user_ann,user_bob / user_cy,user_di" all rows are edges.
    stems = set(words(titles[0])) & set(words(titles[1]))
    alike = len(names) > 0 and all(stems & set(words(name)) for name in names.iloc[0])
    # Files that were joined end to end repeat the header.
    return not alike and not _names_recur(titles, names[(names != titles).any(axis=1)])


def _unlike_the_rest(row: list[str], sample: list[list[str]], cells: pd.DataFrame) -> bool:
    """Whether a row is all text, over a column of numbers, and names nothing that recurs."""
    if not sample or any(map(is_number, row)) or len(cells) < 2:
        return False
    over_numbers = [
        bool(title) and all(is_number(other[i]) for other in sample) for i, title in enumerate(row)
    ]
    ends = cells.iloc[:, :2]
    once = all((ends == name).to_numpy().sum() <= 1 for name in row[:2] if name)
    return once and (any(over_numbers) or not row[0])


def _names_recur(names: list[str], below: pd.DataFrame) -> bool:
    return any((below.to_numpy() == name).any() for name in names if name)

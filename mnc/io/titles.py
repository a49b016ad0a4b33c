"""The titles that people give to columns."""

import re
from collections import Counter
from itertools import combinations, permutations, product

MAX_PAIRED = 50
SOURCE_WORDS = {"source", "src", "from", "origin", "orig", "sender", "start", "tail", "follower"}
TARGET_WORDS = {"target", "tgt", "trg", "dst", "to", "destination", "dest", "receiver"}
TARGET_WORDS |= {"recipient", "end", "head", "followee", "followed"}
NODE_WORDS = {"id", "node", "vertex", "name", "label", "user", "person", "actor", "author"}
NODE_WORDS |= {"character", "friend", "ego", "alter", "gene", "protein", "parent", "child", "item"}
NODE_TRAITS = {"name", "label", "lat", "lon", "lng", "latitude", "longitude", "x", "y", "age"}
# These tell the ends only in titles that are otherwise equal, such as home_team and away_team.
OPPOSITES = {*product(SOURCE_WORDS, TARGET_WORDS), ("home", "away"), ("subject", "object")}
OPPOSITES |= {("winner", "loser"), ("ego", "alter"), ("citing", "cited"), ("s", "t")}
TWIN_ENDINGS = ("12", "01", "ab", "AB", "xy", "XY", "ij", "uv")
WEIGHT_WORDS = {"weight", "weights", "strength", "value", "count", "w"}
TIME_WORDS = {"time", "timestamp", "t", "ts", "date", "datetime", "year", "month", "week", "day"}
# Numbers under these words say when, which way, how far or which kind, and not how strongly.
NO_STRENGTH_WORDS = {
    *TIME_WORDS,
    *("timeset", "hour", "period", "epoch", "step", "round", "wave", "season", "episode", "book"),
    *("chapter", "since", "when", "created", "at", "start", "end", "onset", "age", "unix"),
    *("sign", "polarity", "sentiment", "rating", "vote", "rank", "order", "direction", "p"),
    *("distance", "dist", "length", "len", "km", "miles", "metres", "meters", "m", "cost"),
    *("price", "speed", "delay", "latency", "pvalue", "id", "key", "index", "code", "type"),
    *("kind", "class", "category", "group", "label", "layer", "relation", "relationship"),
    *("color", "colour", "community", "cluster", "rows", "directed", "line", "route"),
}


def words(title: str) -> list[str]:
    """Split a column's title, such as ``FromNodeId`` or ``id_1``, into lower-case words."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", title)]


def named_weight(titles: list[str]) -> str | None:
    """Return the title that says weight most plainly, if any does."""
    named = [t for t in titles if "".join(words(t)).removeprefix("edge") in WEIGHT_WORDS]
    return min(named, key=lambda t: (t != "weight", "weight" not in t.lower()), default=None)


def names_a_value(title: str) -> bool:
    """Whether a title says weight or time. Of single letters, only ``t`` is sure to."""
    is_time = bool(words(title)) and TIME_WORDS.issuperset(words(title))
    return is_time or (len(title) > 1 and named_weight([title]) is not None)


def named_ends(titles: list[str], *, twins: bool = True) -> tuple[int, int] | None:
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
        # An arc runs from its tail to its head, but a knowledge graph's from its head to its tail.
        reverse = target < source and words(titles[target]) == ["head"]
        return (target, source) if reverse else (source, target)
    if titles[:2] == ["u", "v"] and "w" not in titles[2:3]:  # as OSMnx and networkx write them
        return 0, 1
    for i, j in twin_titles(titles) if twins and numbered_series(titles) < 3 else []:
        # such as v_id_1 and v_id_2
        if titles[i].endswith("1") and NODE_WORDS & set(words(titles[i])):
            return i, j
    return None


def opposite_titles(titles: list[str]) -> list[tuple[int, int]]:
    """Return the positions of pairs such as ``origin_airport`` and ``destination_airport``."""
    parts = [set(words(title)) for title in titles[:MAX_PAIRED]]
    return [
        (i, j)
        for (i, a), (j, b) in permutations(enumerate(parts), 2)
        if len(a) == len(b) and (*a - b, *b - a) in OPPOSITES and TIME_WORDS.isdisjoint(a)
    ]


def twin_titles(titles: list[str]) -> list[tuple[int, int]]:
    """Return the positions of twins such as ``hero1`` and ``hero2``, or ``A`` and ``B``."""
    return [
        (i, j)
        for (i, a), (j, b) in combinations(enumerate(titles[:MAX_PAIRED]), 2)
        if a[:-1] == b[:-1]
        and (j == i + 1 or (len(a) > 1 and a[-1] != "0"))
        and a[-1:] + b[-1:] in TWIN_ENDINGS
        and re.fullmatch(r".*[^\d.]\.?\d|(.*[_ .])?[a-z]|(.*[^A-Z])?[A-Z]", a)
    ]


def has_ends(titles: list[str]) -> bool:
    """Whether two of the titles belong together as the ends of an edge do."""
    return bool(named_ends(titles) or opposite_titles(titles) or twin_titles(titles))


def side_names(titles: list[str]) -> list[str]:
    """Return a word for each of two kinds of node: "user" and "film" for ``user_id,filmId``."""
    names = [re.sub(r"[_. ]id$|_?I[dD]$", "", title).strip().replace(" ", "_") for title in titles]
    are_kinds = len(set(names) - {""}) == 2 and not has_ends(titles)
    return names if are_kinds and not any(map(is_untitled, titles)) else ["left", "right"]


def numbered_series(titles: list[str]) -> int:
    """Return the length of the longest series such as ``friend1``, ``friend2``, ``friend3``."""
    stems = [t.rstrip("0123456789") for t in titles if t[-1:].isdigit() and not is_untitled(t)]
    return max(Counter(filter(None, stems)).values(), default=0)


def distinct_titles(titles: list[str]) -> list[str]:
    """Name untitled and repeated columns by their position, from 1."""
    first = {title: i for i, title in reversed(list(enumerate(titles)))}
    return [t if t and first[t] == i else f"column_{i + 1}" for i, t in enumerate(titles)]


def is_untitled(title: str) -> bool:
    """Whether a title was made up, by `distinct_titles` or by pandas."""
    return re.fullmatch(r"column_\d+|Unnamed: \d+", title) is not None

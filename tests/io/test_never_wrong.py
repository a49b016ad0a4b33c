"""A random graph in any layout reads as itself, or as an error that offers the right call."""

import random
import re

import pytest

import mnc
from mnc.core.notices import collect_notices

FIRST = re.findall("[A-Z][a-z]+", "AnnBobCyDiEdFloGusHalIvyJoKimLeeMaxNedOlgaPiaQuinRaeSamTom")
ENDS = ["source,target", "From,To", "person1,person2", "boss,worker", "home_team,away_team", "u,v"]
ENDS += ["Hero,Villain", "node_a,node_b", "caller,callee", "wer,wen", "ego,alter", "id1,id2"]
SIDES = ["user_id,movie_id", "student,club", "actor,film", "plant,pollinator", "userId,itemId"]
WEIGHTS = ["weight", "Weight", "count", "calls", "hours", "n"]
EXTRAS = {
    "year": lambda rng, row: rng.randint(1990, 2024),
    "start": lambda rng, row: rng.randint(1990, 2005),
    "end": lambda rng, row: rng.randint(2005, 2024),
    "timestamp": lambda rng, row: 1_600_000_000 + 3600 * row,
    "tick": lambda rng, row: 20 * (1 + row // 3),
    "date": lambda rng, row: f"2024-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
    "rating": lambda rng, row: rng.randint(1, 5),
    "score": lambda rng, row: round(rng.random(), 3),
    "kind": lambda rng, row: rng.choice(["work", "family", "school"]),
    "row": lambda rng, row: row + 1,
}


def some_names(rng, n):
    return rng.choice(
        [
            [str(i) for i in range(n)],
            [str(i + 1) for i in range(n)],
            [str(i) for i in rng.sample(range(100, 99_999), n)],
            [f"n{i}" for i in range(n)],
            rng.sample([a + b.lower() for a in FIRST for b in FIRST], n),
        ]
    )


def some_graph(rng):
    names = some_names(rng, rng.randint(8, 40))
    pairs = [(u, v) for i, u in enumerate(names) for v in names[:i]]
    return names, rng.sample(pairs, rng.randint(len(names), 3 * len(names)))


def edge_list(rng, weighted=False):
    edges = [rng.sample(edge, 2) for edge in some_graph(rng)[1]]
    edges = sorted(edges) if rng.random() < 0.3 else edges
    weight = rng.choice([lambda: rng.randint(1, 9), lambda: round(rng.uniform(0.1, 9), 2)])
    rows = [[*edge, weight()] for edge in edges] if weighted else edges
    titles = [*rng.choice(ENDS).split(","), rng.choice(WEIGHTS)][: len(rows[0])]
    return [titles, *rows] if rng.random() < 0.6 else rows, edges


def weighted_edge_list(rng):
    return edge_list(rng, weighted=True)


def log(rng):
    edges = [rng.sample(edge, 2) for edge in some_graph(rng)[1]]
    extras = rng.sample(list(EXTRAS), rng.randint(1, 3))
    at = rng.randint(0, len(extras))
    rows = [extras] + [[EXTRAS[t](rng, row) for t in extras] for row in range(len(edges))]
    ends = [rng.choice(ENDS).split(","), *edges]
    rows = [[*row[:at], *pair, *row[at:]] for row, pair in zip(rows, ends, strict=True)]
    return rows if rng.random() < 0.75 else rows[1:], edges


def square_matrix(rng):
    names, edges = some_graph(rng)
    top = rng.choice([1, 9])
    weights = {frozenset(edge): rng.randint(1, top) for edge in edges}
    rows = [[weights.get(frozenset([u, v]), 0) for v in names] for u in names]
    form = rng.choice(["both", "no corner", "across", "none"])
    if form == "none":
        return rows, [[str(names.index(name)) for name in edge] for edge in edges]
    if form == "across":
        return [names, *rows], edges
    corner = [rng.choice(["", "name"])] if form == "both" else []
    return [corner + names, *([u, *row] for u, row in zip(names, rows, strict=True))], edges


def memberships(rng, left, right):
    edges = {(u, rng.choice(right)) for u in left * 2} | {(rng.choice(left), v) for v in right}
    return sorted(edges)


def two_mode_matrix(rng):
    left = some_names(rng, rng.randint(6, 30))
    right = [f"{name}ball" for name in rng.sample(FIRST, rng.randint(3, 12))]
    edges, top = memberships(rng, left, right), rng.choice([1, 1, 9])
    rows = [[u, *(rng.randint(1, top) * ((u, v) in edges) for v in right)] for u in left]
    return [rng.choice([[], [""], ["who"]]) + right, *rows], edges


def two_mode_list(rng):
    left, right = ([str(i + 1) for i in range(rng.randint(5, 30))] for _ in range(2))
    edges = memberships(rng, left, right)
    rows = [[*rng.choice(SIDES).split(","), "rating"], *([*e, rng.randint(1, 5)] for e in edges)]
    width = rng.choice([2, 3])
    a, b = (title.removesuffix("_id").removesuffix("Id") for title in rows[0][:2])
    return [row[:width] for row in rows], [(f"{a} {u}", f"{b} {v}") for u, v in edges]


def pairs_with_traits(rng):
    """Each end has a trait beside it, which the two columns of traits then share."""
    names = some_names(rng, rng.randint(10, 40))
    trait = {name: rng.choice(["red", "blue", "green"][: rng.choice([2, 3])]) for name in names}
    edges = [tuple(rng.sample(names, 2)) for _ in range(3 * len(names))]
    ends = rng.choice([["m1", "m2"], ["student", "friend"], ["ORIGIN_AIRPORT", "DEST_AIRPORT"]])
    titles = [*ends, *rng.choice([["g1", "g2"], ["ORIGIN_STATE", "DEST_STATE"]])]
    rows = [titles, *([u, v, trait[u], trait[v]] for u, v in edges)]
    order = rng.choice([(0, 1, 2, 3), (0, 2, 1, 3), (2, 0, 3, 1), (2, 3, 0, 1)])
    return [[row[i] for i in order] for row in rows], edges


def memberships_with_a_trait(rng):
    left = rng.sample(FIRST, rng.randint(8, 15))
    right = [f"{name}ball" for name in rng.sample(FIRST, rng.randint(4, 7))]
    edges, term = memberships(rng, left, right), lambda: rng.choice(["Spring", "Fall"])
    title, trait = rng.choice([("term", lambda _: term()), ("surname", lambda u: f"{u}son")])
    rows = [["student", "club", title], *([u, v, trait(u)] for u, v in edges)]
    order = rng.choice([(0, 1, 2), (0, 2, 1), (2, 0, 1)])
    return [[row[i] for i in order] for row in rows], edges


def adjacency_list(rng):
    names, most = some_names(rng, rng.randint(8, 40)), rng.randint(2, 5)
    least = rng.choice([0, 1, most])
    rows = [[u, *rng.sample(sorted({*names} - {u}), rng.randint(least, most))] for u in names]
    edges = [(u, v) for u, *others in rows for v in others]
    titles = ["name", *(f"friend{i + 1}" for i in range(most))]
    return [titles, *rows] if rng.random() < 0.5 else rows, edges


# The share of files about which the reader may ask
LAYOUTS = {edge_list: 0.05, weighted_edge_list: 0.05, square_matrix: 0.05}
LAYOUTS |= dict.fromkeys([log, two_mode_matrix, two_mode_list, adjacency_list], 1)
LAYOUTS |= dict.fromkeys([pairs_with_traits, memberships_with_a_trait], 1)


def outcome(layout, seed, path):
    """Return "right", "asked" (with the right call on offer), "refused" or "wrong"."""
    rng = random.Random(f"{layout.__name__} {seed}")
    rows, edges = layout(rng)
    separator = rng.choice(",;\t" if rows[0][0] == "" else ",;\t ")
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in rows))

    def is_right(g):
        found = {frozenset(g.vs[edge]["name"]) for edge in g.get_edgelist()}
        return found == set(map(frozenset, edges))

    with collect_notices():
        try:
            return "right" if is_right(mnc.read_graph(path)) else "wrong"
        except mnc.InputError as error:
            calls = re.findall(r"(?m)^ +(mnc\.read_graph.*)", str(error))
            return "asked" if any(is_right(eval(call)) for call in calls) else "refused"


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_table_gives_its_graph_or_asks(layout, tmp_path):
    found = {seed: outcome(layout, seed, tmp_path / "table.txt") for seed in range(60)}
    assert not {seed: word for seed, word in found.items() if word in ("wrong", "refused")}
    assert list(found.values()).count("asked") <= LAYOUTS[layout] * len(found)

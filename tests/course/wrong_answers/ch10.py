from mnc import robustness
from mnc.datasets import load


def right(g, order):
    return robustness.order_parameter(g, order).to_numpy()


def of_the_rest(g, order):
    return [share * g.vcount() / (g.vcount() - k) for k, share in enumerate(right(g, order))]


def renumbered(g, order):
    n, curve = g.vcount(), [right(g, [])[0]]
    for v in order:
        g.delete_vertices(min(v, g.vcount() - 1))
        curve.append(max(g.connected_components().sizes(), default=0) / n)
    return curve


def greedy(count):
    return robustness.removal_order(load("grid-iberia"), "betweenness", fraction=0.01)[:count]


WRONG = [
    ("10.1a", lambda: [lambda g, order: right(g, order)[1:]], "before any removal"),
    ("10.1a", lambda: [lambda g, order: right(g, order) * g.vcount()], "not numbers"),
    ("10.1a", lambda: [lambda g, order: [1, *right(g, order)[1:]]], "starts below 1"),
    ("10.1a", lambda: [of_the_rest], "original n"),
    ("10.1a", lambda: [renumbered], "renumbers"),
    ("10.1a", lambda: [lambda g, order: 0.5], "Return a list"),
    ("10.1b", lambda: [14], "adaptive"),
    ("10.1b", lambda: [125], "One off"),
    ("10.1b", lambda: [0.082], "not a share"),
    ("10.2a", lambda: [56], "between 0 and 1"),
    ("10.2a", lambda: [0.44], "survives"),
    ("10.2a", lambda: [0.356], "Square"),
    ("10.2a", lambda: [0.694], "κ − 1"),
    ("10.2b", lambda: [0.5, 0.2], "Check the order"),
    ("10.2b", lambda: [0.2, 0.72], "original n"),
    ("10.2b", lambda: [0.2, 0.35], "likely range"),
    ("10.3", lambda: [greedy(14)], "you may remove 12"),
    ("10.3", lambda: [greedy(12)], "is left"),
    ("10.3", lambda: [[1, 2, 3]], "names"),
]

"""Transport plans from n nodes to r reference points, with equal masses on each side.

Both kernels take the n × r costs, and return a plan whose columns each add up to 1.
"""

import numpy as np

from mnc.core.jit import kernel

SINKHORN_STEPS = 20_000
SINKHORN_TOLERANCE = 1e-6


@kernel
def exact_plan(costs: np.ndarray) -> np.ndarray:
    """Ship each node's r units along the cheapest chains, to points that take n units each.

    A chain sends a unit to one point, which passes a unit of another node on to the next, until
    one has room. Cheapest chains keep the plan optimal (successive shortest paths).
    """
    n, r = costs.shape
    flow, room = np.zeros((n, r), np.int64), np.full(r, n)
    price, previous = np.empty(r), np.empty(r, np.int64)
    detour, mover = np.empty((r, r)), np.zeros((r, r), np.int64)
    # Whole numbers add up exactly. Rounding could make a cycle look profitable, and never end.
    costs = np.rint(costs / (np.abs(costs).max() or 1.0) * 2.0**44)
    for node in range(n):
        left = r
        while left:
            for a in range(r):
                price[a], previous[a] = costs[node, a], -1
            if room[price.argmin()] == 0:
                _cheapest_moves(costs, flow, node, detour, mover)
                _cheapest_chains(detour, price, previous)
            end = -1
            for a in range(r):
                if room[a] and (end < 0 or price[a] < price[end]):
                    end = a
            amount, b = min(left, room[end]), end
            while previous[b] >= 0:
                amount, b = min(amount, flow[mover[previous[b], b], previous[b]]), previous[b]
            flow[node, b] += amount
            left, room[end], b = left - amount, room[end] - amount, end
            while previous[b] >= 0:
                flow[mover[previous[b], b], previous[b]] -= amount
                flow[mover[previous[b], b], b] += amount
                b = previous[b]
    return flow / n


@kernel
def _cheapest_moves(
    costs: np.ndarray, flow: np.ndarray, nodes: int, detour: np.ndarray, mover: np.ndarray
) -> None:
    """Find, for each pair of points, the node that is cheapest to move from one to the other."""
    detour.fill(np.inf)
    for k in range(nodes):
        for a in range(len(detour)):
            if flow[k, a]:
                for b in range(len(detour)):
                    if costs[k, b] - costs[k, a] < detour[a, b]:
                        detour[a, b], mover[a, b] = costs[k, b] - costs[k, a], k


@kernel
def _cheapest_chains(detour: np.ndarray, price: np.ndarray, previous: np.ndarray) -> None:
    """Run Bellman-Ford over the reference points."""
    for _ in range(len(price)):
        settled = True
        for a in range(len(price)):
            for b in range(len(price)):
                if price[a] + detour[a, b] < price[b]:
                    price[b], previous[b], settled = price[a] + detour[a, b], a, False
        if settled:
            return


@kernel
def sinkhorn_plan(exponents: np.ndarray) -> np.ndarray:
    """Rescale the rows and columns of exp(−cost / ε) in turn. This takes the exponents.

    Scales that grow large move into the exponents, so that an outlier's row never underflows.
    """
    n, r = exponents.shape
    plan, shifts, scales, sums = np.empty((n, r)), np.zeros(r), np.ones(r), np.empty(r)
    for step in range(SINKHORN_STEPS):
        if step == 0 or max(scales.max(), 1 / scales.min()) > 1e20:
            for a in range(r):
                shifts[a], scales[a] = shifts[a] + np.log(scales[a]), 1
            for k in range(n):
                top = (exponents[k] + shifts).max()
                for a in range(r):
                    plan[k, a] = np.exp(exponents[k, a] + shifts[a] - top)
        sums.fill(1e-30)
        for k in range(n):
            row = 0.0
            for a in range(r):
                row += plan[k, a] * scales[a]
            row = r / (n * row)
            for a in range(r):
                sums[a] += plan[k, a] * scales[a] * row
        error = 0.0
        for a in range(r):
            error = max(error, abs(sums[a] - 1))
        if error < SINKHORN_TOLERANCE or step == SINKHORN_STEPS - 1:
            break
        for a in range(r):
            scales[a] /= sums[a]
    for k in range(n):
        row = (plan[k] * scales).sum()
        for a in range(r):
            plan[k, a] *= scales[a] / sums[a] * r / (n * row)
    return plan

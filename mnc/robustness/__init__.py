"""How networks fall apart as nodes go, and grow together as hyperedges arrive (chapter 10).

An attack has two halves: `removal_order` chooses the nodes, and `order_parameter` turns any order
into a curve. `attack` does both.
"""

from mnc.robustness._growth import growth
from mnc.robustness._summary import summary
from mnc.robustness.attacks import attack, removal_order
from mnc.robustness.damage import component_sizes, order_parameter

__all__ = ["attack", "component_sizes", "growth", "order_parameter", "removal_order", "summary"]

"""Random graph models that igraph lacks, and whole curves from one run of a process."""

from mnc.models._abcd import abcd
from mnc.models._chung_lu import chung_lu
from mnc.models._component_growth import component_growth
from mnc.models._configuration import configuration
from mnc.models._h_abcd import h_abcd
from mnc.models._lfr import lfr
from mnc.models._matched import MATCHED, matched
from mnc.models._overlapping_abcd import overlapping_abcd
from mnc.models._simplicial_chung_lu import simplicial_chung_lu
from mnc.models.assortative_rewiring import xulvi_brunet_sokolov
from mnc.models.binomial import erdos_renyi_process, giant_share, largest_component_binomial
from mnc.models.geometric import largest_component_geometric
from mnc.models.girgs import girg, girg_edges
from mnc.models.hyperbolic_graphs import hyperbolic, hyperbolic_to_girg
from mnc.models.irgs import household, irg, two_type
from mnc.models.power_law import natural_cutoff, power_law_degrees, power_law_weights
from mnc.models.random_hypergraphs import binomial_hypergraph, chung_lu_hypergraph
from mnc.models.significance import NullTest
from mnc.models.spatial_attachment import spa
from mnc.models.switching import switch

__all__ = [
    "MATCHED",
    "NullTest",
    "abcd",
    "binomial_hypergraph",
    "chung_lu",
    "chung_lu_hypergraph",
    "component_growth",
    "configuration",
    "erdos_renyi_process",
    "giant_share",
    "girg",
    "girg_edges",
    "h_abcd",
    "household",
    "hyperbolic",
    "hyperbolic_to_girg",
    "irg",
    "largest_component_binomial",
    "largest_component_geometric",
    "lfr",
    "matched",
    "natural_cutoff",
    "overlapping_abcd",
    "power_law_degrees",
    "power_law_weights",
    "simplicial_chung_lu",
    "spa",
    "switch",
    "two_type",
    "xulvi_brunet_sokolov",
]

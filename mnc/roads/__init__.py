"""Road networks: reading a town, predicting its traffic and mapping it (chapter 11)."""

from mnc.roads._read import read
from mnc.roads._traffic import Traffic, busiest, traffic
from mnc.roads.simulation import simulate
from mnc.roads.town import as_town, district
from mnc.roads.web_map import save_map

__all__ = ["Traffic", "as_town", "busiest", "district", "read", "save_map", "simulate", "traffic"]

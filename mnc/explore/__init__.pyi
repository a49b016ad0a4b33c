from ._catalogue import catalogue as catalogue
from ._controls import choice as choice
from ._controls import slider as slider
from ._controls import toggle as toggle
from ._explorer import Explorer as Explorer
from ._graph_theory import anatomy as anatomy
from ._graph_theory import clustering_gap as clustering_gap
from ._graph_theory import distances as distances

from ._checking import Verdict as Verdict
from ._checking import check as check
from ._claims import claim as claim
from ._demo import Demo as Demo

from .checking import Verdict as Verdict
from .checking import check as check
from .claims import approx as approx
from .claims import claim as claim
from .demo import Demo as Demo
from .seeds import student_seed as student_seed
from .solved import progress as progress

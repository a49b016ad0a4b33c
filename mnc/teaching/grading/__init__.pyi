from .commands import grade_folder as grade_folder
from .commands import write_handout as write_handout
from .kernel import Limits as Limits

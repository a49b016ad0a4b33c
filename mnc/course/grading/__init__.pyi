from ._commands import grade_folder as grade_folder
from ._commands import write_handout as write_handout
from ._kernel import Limits as Limits

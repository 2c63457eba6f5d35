from .hindsight import open_deal as open_deal
from .playing_out import Attempt as Attempt
from .playing_out import played_out as played_out
from .problems import SERIES as SERIES
from .problems import dealt_problem as dealt_problem
from .reviewing import Decision as Decision
from .reviewing import Review as Review
from .reviewing import is_mistake as is_mistake

from .deal import Outcomes as Outcomes
from .deal import deal_out as deal_out
from .estimator.network import trained as trained
from .misere.guessing import Guessing as Guessing

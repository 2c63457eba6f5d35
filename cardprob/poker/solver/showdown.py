"""What a holding meets at the end of a line, with card removal, in time linear in the ranges.

The opponent's holdings are listed once in all, and once more under each of their cards, from the
weakest up. A running sum over the lists gives the weight below or above any strength. A holding's
opponents are then those in the whole list, less those in the lists of its own cards.
"""

import numpy as np

from cardprob.poker.pack import PACK, Numbers, bits

_WHOLE_LIST, _ABOVE_ALL = len(PACK), 1 << 13


class Showdown:
    """Holdings are rows of one or two cards. Reaches are line by opponent's holding."""

    def __init__(self, own: Numbers, strengths: Numbers, other: Numbers, against: Numbers) -> None:
        keys = (_lists(other) * _ABOVE_ALL + against).ravel()
        order = np.argsort(keys)
        self._listed, keys, lists = order % len(other), keys[order], _lists(own) * _ABOVE_ALL
        self._start, self._end = (np.searchsorted(keys, lists + n) for n in (0, _ABOVE_ALL))
        self._below, self._up_to = (np.searchsorted(keys, lists + strengths + n) for n in (0, 1))
        # The very same two cards are in both lists, so they go out twice. They only ever tie.
        self._twins = np.nonzero(np.equal.outer(bits(own), bits(other)) & (own.shape[1] > 1))

    def opposing(self, reach: Numbers) -> Numbers:
        sums = self._sums(reach)
        met = _net(sums[:, self._end] - sums[:, self._start])
        met[:, self._twins[0]] += reach[:, self._twins[1]]
        return met

    def margin(self, reach: Numbers) -> Numbers:
        """The weight that each holding beats, less that which beats it."""
        sums = self._sums(reach)
        return _net(
            sums[:, self._below] - sums[:, self._start] - sums[:, self._end] + sums[:, self._up_to]
        )

    def _sums(self, reach: Numbers) -> Numbers:
        sums = np.zeros((len(reach), len(self._listed) + 1))
        np.cumsum(reach[:, self._listed], axis=1, out=sums[:, 1:])
        return sums


def _lists(holdings: Numbers) -> Numbers:
    return np.vstack([np.full(len(holdings), _WHOLE_LIST), holdings.T]).astype(np.int64)


def _net(by_list: Numbers) -> Numbers:
    return np.asarray(by_list[:, 0] - by_list[:, 1:].sum(axis=1))

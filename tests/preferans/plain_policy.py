"""A plain all-pass: duck as high as you can, lead your lowest, throw your highest."""

import numpy as np

from cardprob.preferans.rules.masks import BITS

_BY_RANK = BITS.reshape(4, 8).T.ravel()  # The aces first.


def plain(sight):
    """Who cannot duck plays his highest if he is last, and else his lowest."""
    legal, following = sight.legal, sight.hand & sight.led
    under = following & (np.maximum(sight.to_beat, 1) - 1)
    high = (under > 0) | ((sight.led > 0) & (following == 0)) | (sight.played % 3 == 2)
    held = np.where(under, under, legal)[:, None] & _BY_RANK > 0
    return np.where(
        high, _BY_RANK[held.argmax(axis=1)], _BY_RANK[::-1][held[:, ::-1].argmax(axis=1)]
    )

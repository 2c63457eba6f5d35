"""Who went wrong in a deal, and what it cost; and problems. See docs/review.md.

In reading order: `declaring`, `ranking`, `hindsight`, `verdicts`;
then `problems` and `playing_out`.
"""

from cardprob.preferans.study.verdicts import review

__all__ = ["review"]

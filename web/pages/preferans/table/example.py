"""The deal that is offered for study. Its figures are worked out like any other's."""

EXAMPLE = """\
first: AQ97.KQ8.A.J9
second: K8.AJ97.KT8.8
third: JT.T.QJ97.KQT
talon: Ah 7h
rules: sochi, 3 players
auction: 6s pass pass
discard: ...97
contract: 6s
whists: whist pass closed
play: As 8s Ts
play: Kc 7c Tc
play: Qc Ac Js
play: 7d Ad 8d
play: Ah 8h Th
play: Jh Ks Qh
play: 9c 9d 8c
play: Td Jd 7s
play: 9s Jc Qd
play: Qs Kd Kh
"""

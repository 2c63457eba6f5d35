"""A match played point by point, with none of the library's code."""


def play(a, b, random, best_of=3, final="tiebreak", no_ad=False, momentum=0):
    """The sets, the margin of games and their total. A serves first."""
    serves, sets, totals, server, shift = (a, b), [0, 0], [0, 0], 0, 0
    while max(sets) <= best_of // 2:
        games, ending = [0, 0], final if sum(sets) == best_of - 1 else "tiebreak"
        while True:
            tiebreak = ending == "match_tiebreak" or (games == [6, 6] and ending != "advantage")
            target = 4 if not tiebreak else 7 if ending == "tiebreak" else 10
            lead, points, serving = 1 if no_ad and not tiebreak else 2, [0, 0], server
            chances = serves[0] + shift, 1 - serves[1] + shift
            while True:
                winner = 0 if random() < chances[serving] else 1
                points[winner] += 1
                if points[winner] >= target and points[winner] - points[1 - winner] >= lead:
                    break
                if tiebreak and (points[0] + points[1]) % 2:
                    serving = 1 - serving
            games[winner] += 1
            totals[winner] += 1
            server, shift = 1 - server, -momentum if winner else momentum
            if tiebreak or (games[winner] >= 6 and games[winner] - games[1 - winner] >= 2):
                break
        sets[winner] += 1
    return tuple(sets), totals[0] - totals[1], totals[0] + totals[1]

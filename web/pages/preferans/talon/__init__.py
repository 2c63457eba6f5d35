"""What the talon may bring to ten cards."""

from cardprob.preferans import Hand, talon_odds
from cardprob.preferans.notation import read_loose_cards
from cardprob.preferans.pack import PACK, TRICKS
from web.pages.preferans.editor import toggled
from web.pages.preferans.tool import PreferansTool
from web.report import Report
from web.settings import Setting
from web.widgets.chart import Bar


class TalonTool(PreferansTool):
    wanted = TRICKS
    hands = {"hand": "KJ987.J987.A."}
    settings = {"wanted": Setting("AQT.A..A", read_loose_cards)}
    cleared = {"wanted": ""}

    def act(self, name: str, value: str) -> None:
        super().act(name, str(toggled(self.setting(name), value)) if name == "wanted" else value)

    def draw(self) -> None:
        words, screen, reading = self.words, self.screen, self.pick("hand")
        hand = reading.cards if reading else Hand()
        wanted = self.setting("wanted") - hand
        screen.form.html = self.render("talon/form.html", unseen=Hand(PACK) - hand, wanted=wanted)
        if prompt := self.prompt(reading, words.say("The ten cards dealt, before the talon.")):
            screen.first.show(prompt)
            screen.bars.show([])
            return
        odds, rows = talon_odds(hand, wanted), words.talon_table(hand, wanted)
        self.report = Report([words.hand(hand), words.talon_model()], [rows])
        screen.first.show(
            self.render("talon/verdict.html", odds=odds, wanted=wanted, reading=reading),
            self.render("talon/table.html", rows=rows),
        )
        chances = [odds.chance_of(n) for n in range(len(odds.counts))] if wanted else []
        screen.bars.show([Bar(str(n), c, words.percent(c), n > 0) for n, c in enumerate(chances)])

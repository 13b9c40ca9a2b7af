"""A piece of table wisdom: guess, experiment, verdict."""

from functools import partial

from ...course import claims
from ...course.evidence import Evidence
from ...course.marks import Outcome
from ...course.question import Question
from ...course.recipes import RECIPES
from ...draw.evidence import measure_chart
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...rules.reading.arguments import one_of
from ..controls import button, feedback, group, pressed
from ..part import Job
from .learner import Learner
from .step import Step


class ClaimPanel(Step):
    """A claim to guess at and test. One that was tested before opens on its verdict."""

    when_done = "✓ tested"

    def __init__(self, claim: claims.Claim, learner: Learner | None = None) -> None:
        super().__init__(learner)
        self.claim = claim
        self.title = claim.label
        self.guess, self.play, self.seed = "", "club", 0
        self.evidence: Evidence | None = None
        self._dealing = self._with_code = False
        self._tested_before = self.is_done

    def on_afresh(self, _: str) -> None:
        self._tested_before = False

    def on_code(self, wanted: str) -> None:
        self._with_code = bool(wanted)

    def on_guess(self, guess: str) -> None:
        if not self.guess:
            self.guess, self._dealing = claims.VERDICTS[int(guess)], True

    def on_again(self, play: str) -> None:
        self.play = one_of(play, "The players", claims.DEALS)
        self.seed, self.evidence, self._dealing = self.seed + 1, None, True
        self._tested_before = False

    def job(self) -> Job | None:
        if not self._dealing:
            return None
        return Job(partial(self.claim.test, self.play, self.seed), self._dealt)

    def _dealt(self, evidence: Evidence) -> None:
        self.evidence, self._dealing = evidence, False
        (step,) = self.to_do()
        if self.guess:
            self.tried_at(step, Outcome.GUESS, self.guess)
        self.record(step)

    def to_do(self) -> dict[str, Question | None]:
        return {f"claim {self.claim.number}": None}

    def render(self) -> Markup:
        return joined(
            tag("p", self.heading(), class_="oh-label"),
            tag("p", f"The saying: “{self.claim.words}”", class_="oh-prompt"),
            self._usual_verdict() if self._tested_before else self._testing(),
            self.alert(),
        )

    def _usual_verdict(self) -> Markup:
        """The experiment is slow, so it waits to be asked for."""
        verdict = f"Verdict among club bots: the saying is {self.claim.verdict.lower()}."
        return joined(
            feedback(f"You have tested this. {verdict} {self.claim.moral}"),
            group(button("Show the experiment", "again", "club"), button("Try it again", "afresh")),
        )

    def _testing(self) -> Markup:
        has_begun = self._dealing or self.evidence is not None
        guesses = (
            button(
                verdict,
                "guess",
                n,
                "oh-choice",
                aria_pressed=pressed(verdict == self.guess),
                aria_disabled=self.guess not in ("", verdict),
            )
            for n, verdict in enumerate(claims.VERDICTS)
        )
        return joined(
            (self.guess or not has_begun)
            and group(tag("span", "Your guess:"), guesses, role="group", aria_label="Your guess"),
            has_begun and tag("p", tag("b", "The experiment. "), self.claim.method),
            self._dealing and tag("p", "Dealing…"),
            self.evidence and self._findings(self.evidence),
        )

    def _findings(self, evidence: Evidence) -> Markup:
        other = "strong" if self.play == "club" else "club"
        findings = (
            tag("p", f"{each.asked} ", tag("b", "✓ Yes. " if each.holds else "✗ No. "), each.found)
            for each in evidence.findings
        )
        method = (
            f"A table of four {self.play} bots, with {claims.DEALS[self.play]:,} deals for each "
            "case. Whiskers and ± are 95% intervals."
        )
        return joined(
            group((measure_chart(m).svg() for m in evidence.measures), kind="oh-columns"),
            tag("p", method, class_="oh-small"),
            tag("p", tag("b", "What we found")),
            findings,
            feedback(self._verdict(evidence)),
            group(
                button("Deal it all again", "again", self.play, data_focus=True),
                button(f"Try it with {other} bots", "again", other),
                button("Hide the code", "code", data_key="code")
                if self._with_code
                else button("Show the code", "code", "yes", data_key="code"),
            ),
            self._with_code and self._recipe(evidence),
        )

    def _recipe(self, evidence: Evidence) -> Markup:
        measure, label, code = RECIPES[self.claim.number]
        use = "This Python measures" if self.learner else "Paste this into a new cell to measure"
        about = (
            f"{use} “{evidence.measures[measure].title}: {label}” "
            "among club bots. It uses other deals, so it will differ a little."
        )
        return joined(tag("p", about), tag("pre", code, class_="oh-code"))

    def _verdict(self, evidence: Evidence) -> str:
        agreed = ", as you guessed" if evidence.verdict == self.guess else ", not what you guessed"
        verdict = (
            f"Verdict: the saying is {evidence.verdict.lower()}{agreed if self.guess else ''}."
        )
        if evidence.verdict != self.claim.verdict:
            return f"{verdict} That differs from the club bots’ usual result: who plays matters."
        return f"{verdict} {self.claim.moral}" if self.play == "club" else verdict

    def announcement(self) -> str:
        return self._verdict(self.evidence) if self.evidence else ""

    def picture(self) -> Drawing:
        guesses = "   ".join(f"○\xa0{verdict}" for verdict in claims.VERDICTS)
        return stacked(note(f"{self.title}. “{self.claim.words}”", 720), note(guesses, 720))


def claim(number: int) -> ClaimPanel:
    """One of the eight claims: guess whether it holds, and then see it tested."""
    return ClaimPanel(claims.claim(number))

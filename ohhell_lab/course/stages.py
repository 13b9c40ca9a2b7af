"""The stages of lessons 8 and 14. Spades are trump. A test holds their cases to the coach."""

from ..rules.reading.arguments import one_of
from .stage import Pattern, Stage

_ALL = (
    Stage(
        "Take it while it is safe",
        "Need one more? Win it now, with your highest card. Keep the low ones to lose with.",
        "Which cards win this trick? Which would you rather not be left with?",
        (
            Pattern(
                "hand J-KH 2-4H 2-5C; turned 2-9S; seat 3; bids 1 1 1 1|2 1 0 1|1 2 0 1; "
                "plays 8-TH 5-7H 5-7H",
                "You play last, so the {0} cannot lose. Later, it could be beaten.",
                ("That loses, and the {0} may never get another chance.",),
            ),
            Pattern(
                "hand K-AH 5H 2-4C 2-4D; turned 2-9S; seat 3; bids 0 0 0 1|0 1 0 1|0 0 1 1; "
                "plays 2-4H 2-4H 2-4H",
                "The {1} would win too, but is far easier to lose with afterwards.",
                ("That wins too, but then the {0} may win you a second trick.",),
            ),
            Pattern(
                "hand 2-6S 2-4D 2-5C; turned 7-9S; seat 3; bids 1 1 1 1|2 1 0 1|1 2 0 1; "
                "plays Q-AH 2-9H 2-9H",
                "Nobody plays after you, so even the {0} is sure to win.",
                ("That lets a sure trick go. Later, a bigger trump may beat the {0}.",) * 2,
            ),
        ),
    ),
    Stage(
        "Count your sure tricks",
        "A trump that nothing can beat will win whenever you play it, so count it as won.",
        "Can any unseen card beat your trump? How many other tricks do you need?",
        (
            Pattern(
                "hand K-AD AS; turned 2-9S; seat 3; bids 0 0 0 1; plays 8-TH 2-7H 2-7H",
                "The {1} will win the last trick, and that is your one. So lose this one.",
                ("That wins, and then you must lead the {0}, which will probably win too.",),
            ),
            Pattern(
                "hand J-KH 2-4H AS; turned 2-9S; seat 3; bids 1 1 0 2|1 0 1 2|0 1 1 2; "
                "plays 8-TH 5-7H 5-7H",
                "You bid 2, and the {2} is only one. You need more, so win.",
                ("The {2} is one trick, but you bid two. Where will the other come from?",),
            ),
            Pattern(
                "hand 2-4H J-QH KS; turned AS; seat 3; bids 1 1 1 1|2 1 0 1|1 2 0 1; "
                "plays 8-TH 5-7H 5-7H",
                "The ace of trumps is turned up, so the {2} is sure. You have enough.",
                ("Look at the turned card. What can beat your {2}?",),
            ),
        ),
    ),
    Stage(
        "Shed the danger card",
        "Have enough? Be rid of your most dangerous card while it is sure to lose.",
        "Which cards are sure to lose? Which would you least like to be left with?",
        (
            Pattern(
                "hand Q-KH 2-3H 2-4C; turned 2-9S; seat 3; bids 0 0 0 0; plays AH 4-9H 4-9H",
                "The {0} hides under the ace, and you keep the {1} to duck with.",
                ("That loses, but so would the {0}. Later, it might not.",),
            ),
            Pattern(
                "hand K-AD 2-3C 2-4C 2-5C; turned 2-9S; seat 3; bids 1 0 0 0|0 1 0 0|1 1 0 0; "
                "plays 9-AH 2-8H 2-8H",
                "You cannot follow suit, so even the {0} loses. Out it goes.",
                ("A low card is no danger. Keep it, and be rid of the {0}.",) * 3,
            ),
            Pattern(
                "hand T-QS 6-9D 2-4C; turned 2-6S; seat 3; bids 0 0 1 0|1 0 1 0|0 1 1 0; "
                "plays Q-AH 2-9H K-AS",
                "Cy has trumped higher, so for once your trump is sure to lose.",
                ("That loses, but keeps a trump, which is far more likely to win later.",) * 2,
            ),
        ),
    ),
    Stage(
        "Draw trump",
        "Need every trick? Lead a sure trump first, to pull out the others’.",
        "What could beat your side card? Can you force it out first?",
        (
            Pattern(
                "hand AS AH; turned 2-9S; bids 2 1 0 0|2 0 1 0|2 0 0 1",
                "Whoever has a trump must play it now, and then cannot use it on your {1}.",
                ("Somebody bid 1, perhaps for a trump. It may fall on your {1}.",),
            ),
            Pattern(
                "hand KS K-AH; turned AS; bids 2 1 0 0|2 0 1 0|2 0 0 1",
                "The ace is turned up, so the {0} is the top trump. It clears the way.",
                ("That may be trumped. Pull the trumps out first.",),
            ),
            Pattern(
                "hand AS AH KH; turned 2-9S; bids 3 1 0 0|3 0 1 0|3 0 0 1",
                "You need all three. One round of trumps protects both of your side winners.",
                ("That may be trumped, and you cannot spare a trick.",) * 2,
            ),
        ),
    ),
    Stage(
        "Lead a spare trump",
        "A trump that you do not need may win by accident. Lead it while others can beat it.",
        "Have you more trumps than you need tricks? Who would be glad to beat one?",
        (
            Pattern(
                "hand 2-4S 2-4H; turned 7-9S; bids 0 1 1 1",
                "All three want a trick, so one of them very probably has a trump to beat the {0}.",
                ("They may spend their trumps on that. Then who is left to beat your {0}?",),
            ),
            Pattern(
                "hand 3-6S AS; turned 7-9S; bids 1 1 1 0|1 1 0 1|1 0 1 1",
                "The {1} is your one trick, so the {0} is spare. Let somebody beat it.",
                ("That pulls out the very trumps that could have beaten your {0}.",),
            ),
            Pattern(
                "hand 2-4S Q-KS 9-QC; turned 7-9S; bids 1 1 0 0|1 0 1 0|1 0 0 1",
                "You have two trumps for one trick. Lose the {0}, and keep the {1} to win with.",
                (
                    "That will probably win, and then the {0} may win too.",
                    "That keeps two trumps, and you want only one trick.",
                ),
            ),
        ),
    ),
    Stage(
        "Get off lead",
        "Have enough, and no spare trump? Lead low. A side card cannot win unless its suit is led.",
        "Do you need any more tricks? Which card is easiest to beat?",
        (
            Pattern(
                "hand 2-4H K-AD; turned 2-9S; bids 0 1 0 0|0 0 0 0|0 0 1 0",
                "Somebody else should win this, and then you can hope to discard the {1}.",
                ("That will win unless somebody trumps it.",),
            ),
            Pattern(
                "hand 2-4H K-AD AC; turned 2-9S; bids 1 0 0 0|1 1 0 0|1 0 1 0; "
                "plays {2} 2-9C 2-9C 2-9C",
                "You have your one trick. Give the lead away, and hope to discard the {1}.",
                ("That is likely to win, and you have your one trick already.",),
            ),
            Pattern(
                "hand 2-3H K-AD AS; turned 2-9S; bids 1 0 0 0|1 1 0 0; plays {2} 2-9S 2-9C 2-9C",
                "The {2} was your one trick. Lead low, and hope that the {1}’s suit is never led.",
                ("Bo and Cy have no trumps, so that is very likely to win.",),
            ),
        ),
    ),
    Stage(
        "Win cheaply",
        "Need several, and playing last? Win with the small card, and the big one wins another.",
        "Which cards are sure to win this trick? Which has the better chance later?",
        (
            Pattern(
                "hand 2-5S T-QS; turned 6-9S; seat 3; bids 1 0 0 2|0 1 0 2|0 0 1 2; "
                "plays Q-AH 2-9H 2-9H",
                "Here the {0} is as good as the {1}, which can win another.",
                ("That wins, but leaves your second trick to the {0}.",),
            ),
            Pattern(
                "hand 7-8H AH 2-6C 2-6D; turned 2-9S; seat 3; bids 1 0 0 2|0 0 1 2; "
                "plays 5-6H 2-4H 2-4H",
                "The {0} is just high enough, and you can lead the {1} to the next trick.",
                ("That wins, but leaves your second trick to the {0}.",),
            ),
            Pattern(
                "hand 7-8H AH AS; turned 2-9S; seat 3; bids 1 0 0 3|0 0 1 3; plays 5-6H 2-4H 2-4H",
                "The {0} is enough for this trick. Then draw trump, and lead the {1}.",
                ("That wins, but you need all three, and the {0} may never be so sure again.",),
            ),
        ),
    ),
)
STAGES = {stage.name: stage for stage in _ALL}


def stage_called(name: str) -> Stage:
    return STAGES[one_of(name, "The stage", STAGES)]

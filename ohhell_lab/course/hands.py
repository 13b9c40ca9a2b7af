"""The course's worked hands. A test holds each answer to the adviser."""

from ..coach.ideas import Idea
from .worked import BID, Stop, WorkedHand

HANDS = (
    WorkedHand(
        1,
        "Go, then brake",
        "QS 2H QD 6C 2C | AS TD 9D JC TC | 2S KH 7H 5H JD | TH 6H AD QC 5C",
        "4C",
        3,
        "1 3 0 2 / 6C JC JD QC / AD QD 9D KH / 5C 2C TC 7H / AS 2S TH QS / TD 5H 6H 2H",
        {
            BID: Stop(
                Idea.COUNT_WINNERS,
                "A big trump is a trick. A small trump and a side ace are half a trick each.",
                "One for the Q♣, and a half each for the 5♣ and the A♦.",
            ),
            1: Stop(
                Idea.TAKE,
                "You play last. Will the queen ever be surer than it is now?",
                "You play last, so the queen cannot lose. Later, an ace or king might catch it.",
            ),
            2: Stop(
                Idea.FIND_OUT,
                "You need one more. Which card should you try first, with the other in reserve?",
                "The ace may win, or be trumped. Try it now: if it loses, you still have the 5♣ "
                "as a second chance.",
            ),
            3: Stop(
                Idea.SHED,
                "You want no more. Which card could win a trick without being high?",
                "Kept, even a small trump may win by accident. Led now, it meets Ada and Bo, who "
                "have both shown trumps and are still short of tricks.",
            ),
            4: Stop(
                Idea.SHED,
                "Either card loses now. Which do you want for the last trick?",
                "You cannot follow suit, so here is a free chance to be rid of the higher card.",
            ),
        },
        (
            "The bids add up to 6, for 5 tricks: an over round. Tricks will be fought for.",
            "One down, one to go. And Cy did not follow, so Cy has no trumps.",
            "That is two. From here on, every card that might win is a danger.",
            "Bo takes it, and you are out of the lead with no trumps left.",
            "Bo leads again. Only a low heart could hurt you now.",
            "Made: 12 points. You took your tricks while they were safe, and then shed your "
            "dangers, worst first.",
        ),
    ),
    WorkedHand(
        2,
        "No hurry",
        "JS TS 8H QD 7D | 9S 4S 5D 3D 6C | 6S 2S TH 7H KC | QS 3S 6H TD 4D",
        "9H",
        2,
        "1 0 2 1 / TS 9S 6S QS / 6H 8H 6C 7H / 7D 5D 2S 4D / QD 3D TH TD / KC 3S JS 4S",
        {
            BID: Stop(
                Idea.COUNT_WINNERS,
                "Count two trumps and a king. Have Bo and Cy claimed their share?",
                "One for the 10♥, and a half each for the 7♥ and the K♣.",
            ),
            2: Stop(
                Idea.DUCK,
                "You need two tricks. Which two of your cards are likeliest to win them?",
                "The seven goes under the eight, and leaves the 10♥ and K♣ as two likely winners, "
                "since the others will soon be ducking. Win now, and you are left guessing which "
                "of two cards will take the second.",
            ),
            3: Stop(
                Idea.SHED,
                "You need two of the last three. Which card is not one of your two winners?",
                "Now you hold just two winners, for the two tricks that you need. The picture "
                "would trump, but then you may be stuck in the lead, where even a two can win.",
            ),
            4: Stop(
                Idea.TAKE,
                "How many tricks are left, and how many do you need?",
                "You need both. The trump should win this one, and give you the lead for the king.",
            ),
        },
        (
            "The bids add up to 4, for 5 tricks: an under round. Somebody will get a spare trick, "
            "so there is no hurry to win yours.",
            "Neither spade could win, so you threw the higher. Ada has her one trick, and will now "
            "try to lose.",
            "Bo has one too, and Cy bid zero. Nobody but you wants another trick.",
            "Bo led low, and everybody ducked. There goes the spare trick.",
            "That is one. The king loses only if somebody has been left with the A♣ or a trump.",
            "Made: 12 points. When nobody else wants tricks, yours will come. Use the wait to "
            "throw away everything that could win a third.",
        ),
    ),
    WorkedHand(
        3,
        "On the hook",
        "6S 9H 3H 8D | 8H 9C 7C 6C | 3S AC JC 2C | AD KD 2D QC",
        "TD",
        3,
        "1 0 0 4 / 9H 8H AC 2D / KD 8D 7C JC / AD 3H 9C 3S / QC 6S 6C 2C",
        {
            BID: Stop(
                Idea.HOOK,
                "You would like 3. Have the others bid more than their share, or less?",
                "Three is barred, and the scale’s 2½ is nearer to 2. But two players bid zero and "
                "will be ducking, so it is easier to find a fourth trick than to dodge a third.",
            ),
            1: Stop(
                Idea.WIN_CHEAPLY,
                "You need every trick, and play last. Which trump is least sure of a later one?",
                "Here the two is as good as the ace, and the ace and king can wait.",
            ),
            2: Stop(
                Idea.DRAW_TRUMP,
                "What could beat the Q♣? Can you get it out of the way first?",
                "Ada bid 1, so she probably holds a trump, and would use it on your queen. A top "
                "trump pulls it out of her hand.",
            ),
        },
        (
            "You need all four tricks. The ace and king are sure, so the worries are the 2♦ and "
            "the Q♣.",
            "That is one. And Cy, who bid zero, has thrown away the ace of clubs.",
            "There goes Ada’s trump. Bo and Cy have shown that they have none.",
            "You led the ace too, in case she had another. Nobody has a trump now.",
            "Made: 14 points. Ada had no clubs, so if you had led the queen at trick two, you "
            "would have scored nothing.",
        ),
    ),
    WorkedHand(
        4,
        "Who will take it off me?",
        "9S 5D 2D 7C 3C | TS 8S 6S QH 2C | AS JH 9D 9C 6C | KS 4S 7H 3H 4D",
        "JD",
        0,
        "1 0 2 1 / 9S 8S AS 4S / JH 7H 5D QH / 2D TS 9D 4D / 6C 3H 3C 2C / 9C KS 7C 6S",
        {
            2: Stop(
                Idea.KEEP_LOW,
                "Either trump will probably win. Which would you rather have to lose with?",
                "When one trick is all that you want, win it with the higher card.",
            ),
            3: Stop(
                Idea.NEEDS_TRICKS,
                "Count what each of the others still needs.",
                "Bo and Cy each need one more, and any trump of theirs beats your two.",
            ),
            4: Stop(
                Idea.WILL_DUCK,
                "It is tempting to be rid of the seven. Who is left to beat it, and does she want "
                "to?",
                "Only Ada is still to play, and she bid zero. She will not rescue you.",
            ),
        },
        (
            "You bid 1, for two small trumps. The round is under by one.",
            "You led your only spade, to make a void; a small trump would have been about as good. "
            "Bo wins, and needs one more.",
            "Your trick is in, and Ada has thrown a queen under it. Now for that other trump.",
            "Bo has two, and wants no more. Cy still needs one.",
            "Bo wins a trick too many, and must lead again.",
            "Made: 11 points. Get rid of a danger card while somebody still to play needs a trick. "
            "When nobody does, it will be left to win.",
        ),
    ),
    WorkedHand(
        5,
        "An ace that you do not want",
        "5S AH TH 8C | TS 3S 2S 3H | 9S KD 2D 3C | 4H QD AC 2C",
        "8D",
        3,
        "0 0 2 1 / 8C TS 3C 2C / 5S 3S 9S QD / 4H TH 3H 2D / KD AC AH 2S",
        {
            1: Stop(
                Idea.DUCK,
                "Which card is your one trick going to be?",
                "The Q♦ is nearly sure to win, and one is all that you bid. So the ace must not.",
            ),
            2: Stop(
                Idea.TAKE,
                "Cy bid 2, and may hold a higher trump. When is your queen safest?",
                "You play last, so the queen cannot be beaten.",
            ),
            3: Stop(
                Idea.IS_VOID,
                "Bo has no clubs. Will Bo trump your ace for you?",
                "A void is only half the story. Bo bid zero, and will not trump. Cy wants tricks, "
                "but followed to the first club, and may have another. The 4♥ is likelier to lose.",
            ),
        },
        (
            "You wanted to bid 2, but it was barred, so you bid 1. The round is under by one.",
            "Ada’s zero is gone already. And Bo has no clubs, but did not trump.",
            "You have your trick. Now you must lead, with an ace in your hand.",
            "Cy needed that, and trumped it. You are out of the lead.",
            "Made: 11 points. A side ace wins only if its suit is led, so you did not lead it.",
        ),
    ),
    WorkedHand(
        6,
        "Two small trumps",
        "TS 5H AD 5D 9C | QD 8D 3D 2D KC | AH KH 6H 6D 3C | 9H 3H JD 8C 2C",
        "5C",
        3,
        "1 1 1 1 / TS KC KH JD / 3D 6D 8C AD / 2C 9C QD 3C / 5H 8D AH 9H / 6H 3H 5D 2D",
        {
            BID: Stop(
                Idea.COUNT_WINNERS,
                "What is a small trump worth?",
                "Two small trumps are half a trick each. The art will be to win with just one.",
            ),
            1: Stop(
                Idea.MAKE_A_VOID,
                "You cannot win this. Which discard gives you a choice later?",
                "The picture would throw the 3♥. But with your only diamond gone, you can trump a "
                "diamond, or refuse to, as you please. You could shed the 8♣ under the king "
                "instead, but then your one trick would rest on the two.",
            ),
            3: Stop(
                Idea.NEEDS_TRICKS,
                "You have your trick. Who has not, and what would they do to a tiny trump?",
                "Ada and Cy each still need one, so they will gladly beat the two. Once they have "
                "their tricks, they would not.",
            ),
            4: Stop(
                Idea.THROW_UNDER,
                "The ace is winning whatever you do.",
                "The nine hides under the ace, and you keep the three for the last trick.",
            ),
        },
        (
            "The bids add up to 4, for 5 tricks. Somebody will be handed a spare one.",
            "Bo and Cy have no spades. Bo has the one trick that Bo bid.",
            "The void pays at once. You trumped with the eight, and kept the two, which is easier "
            "to lose with.",
            "Ada takes the bait. You hold no more trumps.",
            "Cy has one now. Everybody has the tricks that they bid, and one trick is left.",
            "Made: 11 points. The spare trick lands on Cy. Had you kept the nine, it would have "
            "landed on you.",
        ),
    ),
    WorkedHand(
        7,
        "Three tricks from three trumps",
        "7S 9H QD 3D 9C 8C | KS JS 4S JD 6D 7C | KH 3H TD 7D 5C 3C | 9S 6S 3S 2S TH AC",
        "AS",
        1,
        "1 3 0 3 / 9H 7C 3H TH / 3S 7S JS KH / JD TD AC QD / 8C 6D 5C 6S / 2S 9C 4S 7D / "
        "KS 3C 9S 3D",
        {
            2: Stop(
                Idea.WIN_CHEAPLY,
                "The ace is turned up, so the king can wait. Who is still to play?",
                "Only the queen beats the jack, and only Ada, who bid zero, is still to play. The "
                "king will be a trick whenever you like.",
            ),
            3: Stop(
                Idea.SAVE_TRUMPS,
                "Bo bid 3, and has led trumps. What happens to your 4♠ if you lead trumps too?",
                "Lead the four and Bo beats it. Lead the king and the four is your only trump. So "
                "lead a side card, and keep both trumps for later.",
            ),
            4: Stop(
                Idea.NEEDS_TRICKS,
                "You could trump. But look at what Bo threw away, and at what Bo still needs.",
                "It is a close choice. The picture would trump, which is about as good. But Bo "
                "threw away the ace of clubs, so may have none left, and needs two tricks. Bo "
                "could well beat your four, so we keep it for later.",
            ),
            5: Stop(
                Idea.WIN_CHEAPLY,
                "You need both tricks. What did Ada play the last time that trumps were led?",
                "Ada has no trumps, so the four is as good as the king here. And the king is sure "
                "of the last trick.",
            ),
        },
        (
            "Your trumps count 2½ on the scale. You bid 3, since with the ace turned up your king "
            "is sure, and your jack nearly so. Bo bid 3 as well, so expect trumps there too. The "
            "round is over by one.",
            "You could have trumped, but Bo plays after you, and might have trumped higher. There "
            "is time, so you discarded, and Bo wins.",
            "That is your first trick. Remember this: Ada did not follow, so she has no trumps.",
            "Cy has one, and wants no more. Bo has no diamonds.",
            "Bo trumps with the six, which would have beaten your four.",
            "That is two, and your last card cannot lose.",
            "Made: 13 points, and Bo falls short. Counting turned the 4♠ into a sure trick.",
        ),
    ),
    WorkedHand(
        8,
        "A first round",
        "JH QD 2D | JS 9H 7D | KS QH 4H | KH AC 6C",
        "7S",
        2,
        "0 1 1 0 / 2D 7D KS AC / 4H KH JH 9H / 6C QD JS QH",
        {
            BID: Stop(
                Idea.NONE,
                "Spades are trump. Which of your cards is hard to beat?",
                "Only the A♠ beats your king of trumps, so count it as a trick. The hearts will "
                "probably lose.",
            ),
            1: Stop(
                Idea.NONE,
                "You have no diamonds, so you may play any card. Which one wins the trick?",
                "You are void in diamonds, so you may trump. That should be your one trick.",
            ),
            2: Stop(
                Idea.NONE,
                "A second trick would spoil your bid. Which heart is easier to beat?",
                "You have your one trick, and a second would be a miss. So lead the card that is "
                "likeliest to lose.",
            ),
        },
        (
            "Ada bids 0. The bids add up to 2, one under the 3 tricks, so somebody will win a "
            "trick that they do not want. Bo, on the dealer’s left, leads.",
            "Yours is the only trump, so you win, and you lead next. Ada has no diamonds either. "
            "She wants no tricks, so she discards her ace.",
            "Ada must follow suit, and the king is her only heart. She wins a trick, so her bid "
            "of 0 is a miss. She leads next.",
            "Made: 11 points, which is 10 plus your bid. Cy trumps the last trick, and scores 11 "
            "too. Bo bid 0 and won none: 10. Ada scores nothing, and the bid that she wanted "
            "would have been right. The deal now moves left, to Bo.",
        ),
        asides={
            0: "Ada, marked D, deals three cards each, and turns up the 7♠: spades are trump. You "
            "see only your own cards. Bo, on her left, bids first.",
            3: "Ada bids last. She has an ace, and would like to bid 1. But 0 + 1 + 1 + 1 makes 3, "
            "and there are 3 tricks. That is the hook: 1 is barred.",
        },
    ),
    WorkedHand(
        9,
        "Four good decisions",
        "AS JS 5D 7C | TH KD 4D 4C | TS 2H JC 3C | 3S 7H TC 5C",
        "5H",
        3,
        "0 1 1 1 / 5D 4D 2H 7H / 3S JS TH TS / 4C JC TC 7C / 3C 5C AS KD",
        {
            BID: Stop(
                Idea.COUNT_WINNERS,
                "Count your trump. Have the other three claimed their share?",
                "A small trump is half a trick, and the others have claimed only two of the four. "
                "With no diamonds, you may well get to trump one.",
            ),
            1: Stop(
                Idea.TAKE,
                "You need one, and you play last. Will your trump ever be surer?",
                "You play last, so the seven cannot lose. And it leaves you no trump to win with "
                "by accident.",
            ),
            2: Stop(
                Idea.DUCK,
                "You have enough. Which card is surest to lose?",
                "You have enough, so give the lead away. Almost any spade beats the three.",
            ),
            3: Stop(
                Idea.THROW_UNDER,
                "Both clubs lose to the jack. Which do you want for the last trick?",
                "The ten hides under the jack, and you keep the five.",
            ),
        },
        (
            "The bids add up to 3, for 4 tricks: an under round. Somebody will get a spare trick.",
            "That is your one. Now you must lose three.",
            "Bo trumps, and you are out of the lead.",
            "Cy takes it. Your last card is a five, and it can win only if Cy leads a lower club.",
            "Missed: 0 points. Cy’s last card was the 3♣, and nobody else had a club or a trump. "
            "Yet the coach agrees with every move that you made. When you threw the ten, you "
            "were going to make your bid nine times in ten. This was the tenth.",
        ),
    ),
    WorkedHand(
        10,
        "Seven cards",
        "JS JH TH QD 4D TC 7C | QS 8H 4H JD 7D 3D 9C | 8S 3S KH 2H KC QC 8C | 9S 4S AH 6H 3H TD 5D",
        "8D",
        1,
        "2 2 1 1 / JS QS 8S 9S / 9C QC TD TC / 5D 4D 3D 8C / 4S TH JD 3S / 7D KC AH QD / "
        "7C 8H 2H 6H / JH 4H KH 3H",
        {
            BID: Stop(
                Idea.COUNT_WINNERS,
                "Count your trumps. Have you a side ace or king?",
                "One for the J♦, and a half each for the 7♦ and the 3♦.",
            ),
            2: Stop(
                Idea.MAKE_A_VOID,
                "You have no spades now. Could you be out of a second suit?",
                "With your only club gone, you can trump a club or discard on it, as you please. "
                "The picture would lead the 3♦, but you will want that to duck with when trumps "
                "are led.",
            ),
            3: Stop(
                Idea.DUCK,
                "You need one more, and hold three trumps. Is there any hurry?",
                "It is an under round, so your trick will come. Win this one, and you are on lead "
                "with two trumps that you do not want.",
            ),
            5: Stop(
                Idea.NEEDS_TRICKS,
                "You have enough. Who still needs tricks, and has shown a trump?",
                "Cy bid 2 and has won nothing, so Cy will beat the seven if possible.",
            ),
            6: Stop(
                Idea.SHED,
                "Either heart loses now. Which do you want for the last trick?",
                "Here is the void that you made at trick two. It lets you throw the eight away.",
            ),
        },
        (
            "The bids add up to 6, for 7 tricks: an under round.",
            "The queen was your only spade, and it won. You had not counted on that, so now you "
            "have three trumps and want just one more trick.",
            "Bo has no clubs, and trumps. That is the one trick that Bo bid.",
            "Everybody ducked, and Bo has a trick too many. Ada has no trumps.",
            "Only Ada played after you, so any trump would have won. You paid with the jack, and "
            "kept the seven, which is easier to lose with.",
            "Cy takes it. You are out of trumps, and out of the lead.",
            "Cy has two. Only a heart lower than your four could hurt you now.",
            "Made: 12 points. However long the hand, you can steer it with the same "
            "question at every trick: need more, or have enough?",
        ),
    ),
    WorkedHand(
        11,
        "The finesse",
        "5H KD 8D 5D 8C | 7S 8H 7H JC 7C | TS 6S AD QD 2C | QS 2S 2H 6D 5C",
        "7D",
        2,
        "2 0 2 0 / 5H 7H TS 2H / 7C 2C 5C 8C / 5D JC QD 6D / 6S 2S KD 7S / 8D 8H AD QS",
        {
            BID: Stop(
                Idea.COUNT_WINNERS,
                "What is a trump from the 10 up worth?",
                "One each for the ace and queen of trumps. Only the king can spoil that.",
            ),
            3: Stop(
                Idea.WIN_CHEAPLY,
                "Who is likelier to hold the king: Bo, who has played, or Ada, who has not?",
                "Only Ada can beat the queen now, and she bid zero. If Bo has "
                "the king, it is too late to play it.",
            ),
            4: Stop(
                Idea.NEEDS_TRICKS,
                "Count your sure trump. Need more, or have enough?",
                "The ace is your second trick, so you have enough. Bo needs one more, and will be "
                "glad to take this.",
            ),
        },
        (
            "Bo bid 2, so if anybody has the king of trumps, it is probably Bo.",
            "You discarded your highest side card; trumping with the queen was about as good. Cy "
            "wins a trick, and misses a zero.",
            "Bo has one, and leads next.",
            "The queen wins, and you still have the ace.",
            "There is the king. Bo had it all along.",
            "Made: 12 points. Play the lower card when the one that you fear is probably with "
            "somebody who has already played.",
        ),
    ),
)

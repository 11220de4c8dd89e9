"""The English phrases of own words. Apostrophes are left out, because the tokenizer drops them."""

from .en_cues import CUES
from .schema import Phrases, Tag

ENGLISH = Phrases(
    tags={
        Tag.TAKE: """
            tak(e|es|ing|in|en), took, get(|ting|tin), grab(|s|bing|bin|bed), (pick|picking|picks|picked)(| up), have,
            having, havin, gimme, gimmie, gies, (give|hand|pass|get|send|throw|chuck|toss|sling) (me|us), want,
            (id|would) (like|love), nab(|bing|bed), snag(|ging|ged), snatch(|ing), snaffl(e|ing), scoop(|ing)(| up),
            collect(|ing), draw(|ing|n), draft(|ing), choos(e|ing), select(|ing), claim(|ing), swip(e|ing), nick(|ing),
            pinch(|ing), yoink(|ing), help(|ing) myself to, (go|going|goin|opt|opting|settle) (for|with),
            (put|pencil) me (down|in) for, bag(|ging), steal(|ing), snap(|ping) up, fetch, gather(|ing)
        """,
        Tag.BUY: """
            buy(|s|ing|in), bought, purchas(e|es|ing|ed), acquir(e|ing|ed), build(|ing), cop(|ping|pin),
            (pay|paying) for, spend(|ing) my (tokens|gems|chips) on,
            (fork|forking|shell|shelling|splash|splashing) out (for|on), splurg(e|ing) on, cash(|ing) in,
            invest(|ing) in, treat(|ing) myself to, ring(|ing) (me up for|up), redeem(|ing), procur(e|ing)
        """,
        Tag.RESERVE: """
            reserv(e|es|ing|in|ation), res, rsv, earmark(|ing), book(|ing), bagsy, dibs(| on), stash(|ing),
            (|put a |place a )hold(| on), on (hold|layaway|ice), aside, to one side, for later,
            into (my|the) (hand|reserve|reserves), (in|into|to) reserve, to my (hand|reserve|reserves), tuck(|ing),
            squirrel(|ling|ing) away
        """,
        Tag.PASS: "pass(|ing), skip my (turn|go)",
        Tag.RETURN: """
            return(|s|ing|ed), discard(|s|ing|ed),
            (give|giving|put|putting|hand|handing|throw|throwing|toss|tossing|chuck|chucking|send|sending|pay|
            paying|pop|popping|take) back,
            (give|giving|yield) up, drop(|s|ping), ditch(|ing), dump(|ing), los(e|ing), shed(|ding), bin(|ning),
            toss(|ing), surrender(|ing), relinquish(|ing), releas(e|ing), refund(|ing), restore, jettison(|ing),
            sacrific(e|ing), (get|getting) rid of, (let|letting) go(| of), part(|ing) with,
            (throw|throwing|give|giving) away, minus, less, forfeit(|ing), offload(|ing), trad(e|ing) (in|away),
            (give|giving) you back, hand(|ing) in
        """,
        Tag.PAY: """
            pay(|ing)(| with| in| using), paid(| with| in| for with), us(e|ing)(| up), spend(|ing), burn(|ing),
            charge (it|that) to, put it on, tender(|ing), substitut(e|ing), payment
        """,
        Tag.KEEP: """
            keep(|ing), sav(e|ing), spar(e|ing), without(| using| touching| spending| recourse to), preserv(e|ing),
            (dont|do not|not|never|no need to) (use|using|touch|touching|spend|spending|burn|waste), hands off,
            retain(|ing), (hang|hanging|hold|holding) (on to|onto), (hold|holding) back, conserv(e|ing)
        """,
        Tag.INSTEAD: """
            instead of, rather than, in (place|lieu|stead) of, (|to )cover(|s|ing), replac(e|es|ing),
            (stand|stands|standing|sub|subs|subbing|fill|filling|fills) in for, (make|makes|making) up for
        """,
        Tag.WITH: "with",
        Tag.FOR: "for, as",
        Tag.BACK: "back, (go|goes|going|can go) back, out, to (the bank|return|discard)",
        Tag.STAYS: "alone, stay(|s), untouched, intact",
        Tag.OTHER_COLOUR: """
            yellow(|s), purple(|s), brown(|s), orange(|s), pink(|s), silver(|s), gr(e|a)y(|s), violet, amethyst(|s),
            pearl(|s), topaz, opal(|s), jade
        """,
        Tag.TOKEN: """
            token(|s), chip(|s), gem(|s), gemstone(|s), coin(|s), stone(|s), jewel(|s), counter(|s), disc(|s),
            piece(|s), ones, each
        """,
        Tag.CARD: "card(|s), number, no., nr, development, mine card",
        Tag.DECK: "deck, pile, stack, topdeck, draw pile",
        Tag.LEVEL: "level, tier, lvl, lv, rank",
        Tag.ROW: "row, shelf",
        Tag.POSITION: """
            (on|from|to) the (|far )(left|right|end), (left|right)(most| hand), far (left|right), the other, fourth, 4th
        """,
        Tag.POINTS: "point(|s), pointer, pt(|s), vp(|s), prestige(| points| point), victory point(|s)",
        Tag.NO_POINTS: """
            (no|zero|without|without any) (point|points), zero pointer, pointless, (doesnt have|not worth) any points
        """,
        Tag.COSTS: "cost(|s|ing), needs, wants, priced at, requir(es|ing)",
        Tag.FREE: "free, freebie, for (free|nothing), costs (me |)nothing",
        Tag.RESERVED: """
            reserved, (my|from|out of|off) reserv(e|es|ation), (in|from|out of) my hand, in hand,
            (ive|i have|i had|ive had|ive got|i) (reserved|put aside|set aside|stashed)(| earlier| before|
             last turn| last time| a while ago),
            ive been (holding|sitting on),
            (i have|ive got|i hold|thats|that is) in (|my )reserve
        """,
        Tag.BLIND: """
            blind(|ly), face down, facedown, (|sight )unseen, mystery, hidden, random, lucky dip, surprise, unknown,
            without looking
        """,
        Tag.NOBLE: "noble",
        Tag.LINK: """
            a, an, the, my, of, and, n, plus, from, in, on, off, at, that, thats, those, these, this, them, which, is,
            worth, last, remaining, also, more, another, single, lone, only, just, then, x, times, its, it, all, has,
            big, face up, little, colo(|u)r(|ed), down, up, &, +, /, #, ×, -, –, —, ", “, ”, :, [, ], ', `, comma
        """,
        Tag.OR: "or, either, vs, versus",
        Tag.COURTESY: """
            please, pls, plz, pl, kindly, thanks, thank you, thank u, thx, ty, ta, cheers, many thanks, tia, hi, hello,
            hey, hiya, howdy, yo, dear, (|good )(morning|afternoon|evening), greetings, everyone, everybody, folks,
            (|kind |best |warm |warmest )regards, best(| wishes), all the best, (|yours )(sincerely|faithfully|truly),
            yours, love, bye, take care, good luck, have fun, gl, hf, glhf, xx, xxx, xoxo, very much, so much, for me,
            for us, (your|ur) (turn|move|go), over to you, if you (please|would|dont mind|would be so kind), if i may,
            mate, (be|would you be|could you be) (so kind|so good|kind enough|a dear)(| as to| to| and),
            if (thats|that is|its) (ok|okay|alright|all right|fine)(| with you), if (you|u) (could|can|wouldnt mind),
            when you (get|have) a (sec|second|chance|moment|minute), (do me|do us) a favo(|u)r(| and),
            (dont|do not) mind if i do, (lots of|much) love, (speak|talk|chat|see you) soon, see (you|ya), take it easy,
            night, good night, goodnight, warmly, cordially, respectfully, hugs, thanks (a lot|in advance|again),
            have a (good|nice|great|lovely) (day|one|weekend|evening|night),
            (hi|hello|hey|morning) (all|there|guys|team), look after yourself,
            (until|till|til) (next time|tomorrow|then|later), thats (all|me|me done|it from me|all from me|all for now),
            over and out, signing off, xo, bye for now, no rush, hola, (un |)saludo(|s), gracias, un abrazo, bonjour,
            salut, merci, cordialement, hallo, danke, grüße, ciao, grazie,
            saluti, olá, obrigad(o|a), abraço(|s), groet(en|jes), if (youd|you would) be so (kind|good),
            if (its|it is) (no|not too much) (trouble|bother), if possible, if thats (ok|okay) with everyone
        """,
        Tag.LEAD_IN: """
            i, ill, im, id, will, shall, am, me, to, ok, okay, right, alright, so, well, now, lets, let me, lemme,
            going to, gonna, gunna, ima, imma, (can|could|may) i, (can|could|would|will) (you|u), i think, go ahead and,
            (my|this) (move|turn|go|time|round), for (this|my) (move|turn|go|round), like to, wish to, wanna, want to,
            (id|would) (like|love) to, have to, be, (ive|i have|i) (decided|chosen|choose|elect|intend|opt) to,
            (for |)my (first|opening) (move|turn|go)(| is), (for |)my (move|turn|go|pick|choice)(| is| will be),
            ill (just|go ahead and|go), i (reckon|guess|suppose|believe) (ill|i will), i think (ill|i will|im|i shall),
            to (start|begin|open)(| with| off), (start|starting|begin|open|opening) (with|by), time to, fine, anyway,
            anyways, today, as (always|usual), (put|putting) me down to, (|do you |would you |dont )mind if i,
            (i wonder|i was wondering|wondering) if (i|you) (could|might|may|can|would), might i(| be permitted to),
            any chance (i|you) (could|can), would you mind, is it (ok|okay|alright|all right) if i,
            (id|i would) (be grateful|appreciate it) if you (could|would), might as well, may as well, at (long |)last,
            id better
        """,
    },
    gems=(
        "white(|s), diamond(|s), wht, ⚪, 🤍, ⬜, ◻",
        "blue(|s), sapphire(|s), blu, 🔵, 💙, 🟦, 🔷",
        "green(|s), emerald(|s), grn, 🟢, 💚, 🟩",
        "red(|s), rub(y|ys|ies), 🔴, ❤, ♥, 🟥",
        "black(|s), onyx(|es|s), blk, ⚫, 🖤, ⬛, ◼",
        "gold(|s), joker(|s), wild(|s|card|cards), wild card, 🟡, 🟨, 🪙",
    ),
    numbers=dict(zip(
        (*range(1, 20), *range(20, 100, 10)),
        (
            "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
            "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty", "thirty",
            "f(o|ou)rty", "fifty", "sixty", "seventy", "eighty", "ninety",
        ),
        strict=True,
    )),
    tens_joiner="(| )",
    number_endings="",
    counts={2: "pair, couple, brace, both, double, twice, twin, duo", 3: "trio, triple"},
    ordinals=("first, 1st", "second, 2nd", "third, 3rd"),
    heights=(
        "bottom, lowest, lower, cheap, cheapest",
        "middle, mid, centre, center, medium",
        "top, upper, uppermost, highest, topmost",
    ),
    negated_verbs={},
    reported_verbs="""
        took, taken, takes, bought, buys, reserved, reserves, purchased, purchases, grabbed, grabs, picked(| up),
        picks(| up), nabbed, snagged, acquired
    """,
    pointers="""
        above, below, under, underneath, beneath, over, beside, next, left, after, before, behind, opposite, near,
        between, except, his, her, hers, their, theirs, your, he, she, they
    """,
    negations="not, dont, wont, never, cant, cannot, wouldnt, shouldnt, didnt, couldnt, shant, aint",
    common_words="""
        because, cos, since, but, if, instead, rather, though, too, not, here, there, first, today, anyway, where, when,
        can, you, we, again
    """,
    requests="""
        (can|could|may|might|shall) (i|we), (can|could|would|will|wud) (you|u|ya|ye|someone), please, pls, plz, mind,
        any chance, favo(|u)r, kindly, possible, how about, (can|could) (the|a)
    """,
    answers={
        "yes": """
            y, yes, yess, yesss, yeah, yea, yeh, ya, yah, yep, yup, aye, yes (i do|it is), sure, sure thing, of course,
            absolutely, definitely, certainly, indeed, exactly, precisely, affirmative, correct,
            (thats|that is) (it|right|correct|the one|fine|my move), (that|this) one, spot on,
            (|thats |that is )what i (meant|want|wanted), go (ahead|on|for it|with that|with it),
            (do|play) (it|that|that one), please do, confirm(|ed), i confirm, sounds (good|right), looks (good|right),
            that works, you got it, bingo, why not, by all means, i do, i did,
            ✅, ✔, (that|it) was me
        """,
        "agrees": """
            ok, okay, okey, k, kk, fine(| by me| with me), alright, all right, right, perfect, great, good, 👍, 👌,
            no (problem|worries|objection|probs), np
        """,
        "no": """
            n, no, noo, nooo, nope, nah, naw, nay, no way, negative,
            (thats |that is |)not (that|it|that one|right|what i meant|now|yet), (thats |)wrong,
            neither(| of those| of them| one), none(| of those| of them| of these),
            (dont|do not)(| play it| play that| do it| do that), never mind, nevermind, forget it, leave it,
            id rather not, 👎, ❌,
            (that |it |)(wasnt|was not|not) me
        """,
        "last": "last, latter",
        "neutral": """
            sorry(| about that| about the typo| for the typo), my bad, oops, oh, ah, ha, haha, lol, typo,
            (it was a|just a) typo, fat fingers, autocorrect, the, option, choice, number, no., nr, card, it is, then,
            and, i meant, i mean, i want, (i|ill|i will) (take|have|go with|go for|pick|choose), (lets |)go with, play,
            do
        """,
    },
    cues=CUES,
)  # fmt: skip

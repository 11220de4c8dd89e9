"""Classes of English words, from which the doubt model generalises. Train it again after a change here."""

CUES = {
    "correct": """
        meant, mean, correction, correct, typo, mistyped, misread, miscounted, miscalculated, mistake, wrong, oops, ops,
        whoops, woops, argh, doh, fat, thumbs, fingers, autocorrect, edit, amend, amendment, erratum,
        should (say|be|read|have said), make (that|it|the), swap, switch, change, replace, other one, misclick, slip,
        instead, rather, error, revise, revised
    """,
    "retract": """
        scratch, scrap, strike, ignore, disregard, cancel, forget, nvm, never mind, nevermind, belay, abort, retract,
        withdraw, rescind, delete, void, undo, unsend, take (that|it) back, jk, kidding, joking, joke, psych, sike,
        bluff, not really, second thought(|s), changed my mind, change of (plan|plans|heart|mind), on reflection,
        rethink, reconsider, cold feet, bin that, nix, pretend
    """,
    "pause": """
        wait, hang (on|about|fire), hold (on|off|fire|up|that|it), stop, pause, not yet, yet,
        (one|a) (sec|second|moment|minute), stand by, bear with, give me, pending, sit tight, freeze, hmm, hm, hmmm, um,
        er, erm, actually
    """,
    "undecided": """
        think, thinking, ponder, pondering, mull, mulling, dither, dithering, decide, deciding, decided, undecided,
        torn, unsure, not sure, sleep on, consider, considering, weighing, debating, tempted, tempting, leaning, toying,
        musing, wondering, wonder, make up my mind, made up my mind, on the fence, two minds, no idea, dunno, idk,
        thought, idea, option, options, candidate, shortlist, aloud, out loud
    """,
    "hedge": """
        maybe, perhaps, probably, possibly, might, could, may, likely, prob, probs, tentative, tentatively, provisional,
        provisionally, draft, pencil, pencilled, placeholder, potentially, almost, nearly
    """,
    "suppose": """
        suppose, supposing, imagine, hypothetically, hypothetical, theory, theoretically, theoretical, what if, say i,
        would, wouldve, id, were, wish, ideal, ideally, dream, universe, example, eg, instance, test, testing, practice,
        format, syntax, sample, demo, argument
    """,
    "condition": """
        if, iff, unless, provided, providing, assuming, as long as, so long as, on condition, condition, conditional,
        subject to, only if, only when, in case, depends, depending, contingent, otherwise, else, if not, if so, until,
        once, when, whether, except, deal, promise
    """,
    "later": """
        next, later, after, afterwards, following, subsequent, eventually, soon, tomorrow, tonight, future, upcoming,
        someday, one day, to follow, in advance, ahead, shortly, separately, coming, plan, planning, note to self,
        reminder, queue, down the line
    """,
    "past": """
        last, yesterday, earlier, previous, previously, ago, was, did, had, sent, typed, wrote, said, played, opened,
        went, remember, back then, shouldve, should have, couldve, could have, originally, old, already, used to
    """,
    "source": """
        says, said, reckons, suggests, suggested, recommends, recommended, told, tells, thinks, wants, advises, advised,
        insists, according, quote, proposed, shouting, bot, hint, guide, instructions, toddler, cat, other game,
        another game, wrong game, wrong thread
    """,
    "advice": """
        should, ought, tip, advice, advise, suggest, suggestion, recommend, coaching, your shoes, if i were you,
        in your (place|position), youd, try, dare you, why dont you, your best, for you, hint
    """,
    "cites": """
        sent, said, say, says, saying, typed, type, typing, wrote, write, writing, went, were, was, with, like, did,
        expecting, expect, played, suggested, suggests, suggest, try, tried, example, been, to, of, than, about,
        reads, read, shouting, shouted, recommends, reckons, considering, put
    """,
    "goes on": "is, was, were, would, wouldve, might, could, will, which, looks, seems, sounds, means, gets, can, has",
    "lack": "lack, lacks, lacking, need, needs, needed, short, missing, holding, has, own, owe",
    "rules": """
        allowed, legal, illegal, permitted, rule, rules, valid, possible, work, works, happen, happens, count, counts,
        afford, enough, cost, costs, limit, check, checking, confirm, asking, ask, question, clarify, tell me,
        let me know, know, explain, right
    """,
    "commit": """
        commit, committing, committed, final, official, real, actual, proper, properly, submit, submitting, process,
        lock, locked, enter, send, sending, play, playing, execute, register, apply, go through, do it, do this,
        do that, for real, definitely, decision
    """,
    "this move": """
        move, moves, turn, turns, go, round, above, below, line, command, order, choice, pick, this one, that one, ^, ↑,
        ☝, 👆, 👇
    """,
    "game": """
        noble, nobles, points, point, tokens, token, chips, gems, bank, board, table, card, cards, deck, hand, bonus,
        discount, engine, game, win, winning, lose, losing, score, strategy, opening
    """,
    "this": "it, that, this, these, those, them, thats, its, which, one, thatd, thatll, itd, itll",
    "i": "i, im, ill, id, ive, me, my, mine, myself",
    "you": "you, your, youre, youll, youd, youve, yours, u, ur, ya, yourself",
    "they": """
        he, she, they, his, her, him, their, hes, shes, theyre, someone, somebody, anyone, anybody, nobody, people
    """,
    "no": """
        no, not, nope, nah, never, dont, wont, cant, cannot, isnt, doesnt, didnt, havent, hasnt, wasnt, wouldnt,
        shouldnt, arent, aint, neither, nor
    """,
    "but": "but, though, although, however, only, except, still",
    "also": "also, too, as well, plus, additionally, and then, while, another, both",
    "or": "or, either, alternatively, between, versus, vs, whichever, failing",
    "asks": """
        is, are, do, does, did, can, could, would, will, should, shall, am, what, whats, how, which, why, who, where
    """,
    "general": """
        about, above, again, against, all, any, anything, anyone, around, away, back, be, been, being, because, before,
        better, big, bit, by, come, comes, came, day, days, doing, done, down, else, even, ever, every, everything, far,
        feel, feels, few, find, fine, first, further, gets, getting, give, given, goes, going, gone, good, got, great,
        had, has, having, here, hour, hours, into, its, just, keep, kind, know, least, leave, leaves, left, less, let,
        like, likes, little, long, look, looking, looks, looked, lot, make, makes, made, making, many, minute, minutes,
        more, most, much, must, need, needs, new, nice, none, nothing, now, obviously, off, oh, ah, other, others, our,
        out, over, own, put, putting, quick, quite, really, same, say, saying, see, seen, seeing, seems, since, some,
        something, sort, start, such, sure, tell, than, then, there, theres, thing, things, through, till, til, time,
        times, today, too, under, until, up, us, very, want, wanted, way, we, weve, were, well, went, whatever, where,
        while, whole, without, write, writing, written, yes, yeah, yep, bad, happy, honestly, hope, hoping, totally,
        word, words, rest, ready, different, idea, sense, bother, matter, worth, ugh, damn, sadly, somehow, anywhere
    """,
    "sorry": "sorry, apologies, apologise, apologize, pardon, forgive, my bad, excuse, soz, sry",
    "delay": """
        late, delay, delayed, slow, busy, forgot, waiting, ages, took so long, spam, inbox, signal, wifi, battery,
        swamped, hectic, missed, finally, at last
    """,
    "aside": """
        ps, btw, by the way, anyway, anyways, unrelated, separately, incidentally, fyi, in other news, off topic,
        meanwhile
    """,
    "laugh": "lol, haha, hahaha, ha, hehe, lmao, mwahaha, 😂, 🤣, 😈, 😄, 😁, 😉, 😎, 😊, 🙂, 😅, 😜",
    "day": """
        (mon|tues|wednes|thurs|fri|satur|sun)day(|s), mon, fri, sat, weekend, week, month, january, february, march,
        april, june, july, august, september, october, november, december, christmas, easter, birthday, holiday,
        holidays, pm, oclock, summer, winter
    """,
    "food": """
        dinner, lunch, breakfast, supper, tea, coffee, milk, bread, eggs, wine, beer, pint, pints, drinks, drink, pizza,
        curry, cake, soup, pasta, chicken, fish, cheese, apples, beans, salad, dessert, pudding, recipe, oven, fridge,
        restaurant, pub, cafe, takeaway, bbq, barbecue, sandwich, biscuits
    """,
    "people": """
        mum, mom, dad, mother, father, gran, grandma, grandad, grandpa, nan, kids, kid, baby, son, daughter, wife,
        husband, sister, brother, aunt, uncle, cousin, niece, nephew, neighbour, neighbor, boss, family, dog, puppy,
        vet, doctor, dentist, plumber, teacher, landlord
    """,
    "work": """
        meeting, meetings, office, report, deadline, client, clients, project, invoice, budget, slides, spreadsheet,
        shift, interview, conference, calendar, invite, agenda, presentation, contract, payroll, deploy, standup, exam,
        lecture, class, school, homework, essay, appointment, hr, desk, printer
    """,
    "travel": """
        train, bus, flight, airport, plane, car, taxi, traffic, motorway, highway, road, station, platform, ticket,
        tickets, hotel, trip, parking, bike, ferry, gate, commute, driving, drive, lift, route, seats, booking, beach,
        camping
    """,
    "home": """
        house, home, garden, kitchen, boiler, garage, shed, paint, sofa, laundry, keys, drill, ladder, parcel, package,
        shop, shops, shopping, store, library, book, books, jacket, coat, shirt, dress, shoes, umbrella, present, gift,
        wedding, party, gym, match, football, film, movie, concert, tv, hospital
    """,
    "weather": """
        rain, raining, snow, snowing, sun, sunny, sky, skies, wind, storm, weather, degrees, cold, hot, freezing, ice,
        fog, forecast, frost, heat, warning
    """,
    "footer": """
        confidential, recipient, intended, privileged, sender, disclaimer, attachments, unauthorised, unauthorized,
        prohibited, notify, liability, environment, printing, print, registered, ltd, llc, inc, tel, phone, mobile, fax,
        ext, street, st, avenue, suite, floor, unit, room, manager, director, senior, head, officer, department, team,
        sales, services, analyst, consultant, engineer, www, org, com, @, hours, sale, offer, email
    """,
}  # fmt: skip

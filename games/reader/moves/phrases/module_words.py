"""The words that are read only in a game with a module, in both languages. Each list is expanded by `expand`."""

_FA_ENDING = "(|ی|ه|و|رو|م|مو|ام|ها|های|هام|ای)"

# Talk of cities and posts
CITY = f"city, cities, citys, شهر{_FA_ENDING}"
POST = f"(|trading |trade )(post|posts|outpost|outposts), (تجارت خانه|تجارت خونه|پست|پایگاه)(| تجاری){_FA_ENDING}"
OWNERS = "the, my, a, that, this, another, اون, آن, این, همون"
ADJECTIVES = "next, last, new, other, final, بعدی, آخر"
# What may stand before a city or a post in a remark that changes nothing: "that gets me", "going for".
PURPOSES = """
    for, from, as, via, with, using, thanks to, courtesy of, because of, toward(|s), (closer|nearer|on my way) to,
    (|im |i am )(going|heading|aiming|working|saving|building|gunning|pushing|racing)(| up)
     (for|at|to|on|toward|towards),
    (|im |i am )(chasing|eyeing), (|to |and )(open|unlock|meet|reach|complete|finish|claim|use|win),
    to get(| me)(| closer to), opening, unlocking, meeting, reaching, completing, claiming, (giving|getting) me,
    (and|so) (i|ill) (get|open|unlock|meet|reach|have|claim|win|take), and (get|take),
    (that|which|this|it|thatll|itll)(| should| will)(| also| finally)
     (open|unlock|meet|reach|complete|finish|(get|give|win|earn|bring|put|take) me)(| to| closer to| nearer to),
    (that|which|this|it)(| also| finally)
     (opens|unlocks|meets|reaches|completes|finishes|(gets|gives|wins|earns|brings|puts|takes) me)
     (| to| closer to| nearer to| one step closer to),
    (and |)thats, هدفم, برای, واسه, برا, بابت, از, به, با, به خاطر, به لطف, (|میرم )(دنبال|سراغ|به سمت|سمت),
    (که|تا)(| به),
    (با این|اینجوری|این طوری)(| به), برای (رسیدن به|باز کردن|گرفتن)
"""
# These say the same, but only after a pause: "buy 17, opens post 2", unlike "buying 17 opens post 2".
RESULTS = "opens, unlocks, meets, completes, (gets|gives|wins|earns) me"
ENDINGS = """
    here i come, is mine, in mind, (|رو |را |هم )باز (میکنه|میکند|میکنم|کنم|میشه|میشود|بشه|شود|شد), (ب|می)رسم,
    نزدیک (میشم|بشم|میشوم),
    (رو|را)(| هم) (ب|می)گیرم, هستم, ام, میرم, است
"""

# The extra token of posts 1 and 2
ONE = "a, an, one, 1, single, یه, یک, یکی"
EXTRA = """
    extra, additional, free, freebie, bonus, third, reward, perk,
    (اضافه|اضافی|جایزه|هدیه|مجانی|رایگان|سوم|سومی|اشانتیون)(|م|ام|ه|و|ش)
"""
ALSO = """
    also, too, as well, (|to go )with (it|that|them), on top, on the side,
    afterwards, after that, while im at it, another,
    هم, نیز, روش, باهاش, همراهش, کنارش
"""
AND = """
    and, plus, then, &, +, n, (along|together) with, oh, ps, p.s, و, بعد, بعدش, سپس,
    (به علاوه|به اضافه|به همراه|همراه)(| ی| با)
"""
AROUND_A_TOKEN = """
    the, my, for, as, of, is, be, (will|should|can) be, let, in, make, make (it|that), just,
    from the (bank|supply|pile), :, =, back,
    را, رو, ی, به عنوان, برای, از بانک, باشه, باشد, پس
"""
MORE_VERBS = "add(|ing), throw in, gives me, ill go with"
TAKES_BACK = "(take|taking) back"
# With these, a colour may be the card's: "buy 17, I want a green".
WISHES = "want, (id|would) (like|love), (go|going) (for|with), get(|ting), (collect|gather)(|ing), میخوام, میخواهم"
PLEASE = "please, pls, plz, لطفا, بی زحمت"
# Colours that are also people's names, as those are written
PEOPLE = ("Ruby", "Sapphire", "Diamond", "Emerald", "Onyx", "Green", "White", "Black", "زمرد", "یاقوت", "الماس")
NOT_ORDERS = "took, taken, takes, grabbed, grabs, picked(| up), picks(| up), nabbed, snagged, drawn"
APOLOGIES = """
    sorry, oops, whoops, oh, ah, yes, yeah, sure, no, (|i )(forgot|meant|mean), my bad, actually, instead, fine,
    will do,
    ببخشید, آها, آره, بله, نه, یادم رفت, منظورم, بود, خوبه
"""

# Talk of gold. WORTH_TWO follows the word for it.
WORTH_TWO = """
    (|now )((is|are)(| now| each) worth|(count|counts|counting)(| as| for)) (two|2|double|twice),
    (|هم |الان |که )(دو تا|2 تا|دو برابر) (حساب (میشه|میشود|میشن|میشوند)|میارزه|میارزد|ارزش داره|ارزش دارد)
"""
GOLD_ALONE = """
    (with|using|use|pay|paying|in) (only|just|purely|nothing but)(| my| the) (gold|golds),
    (only|all|entirely|purely) (in|with|using) (gold|golds), (gold|golds) (only|alone),
    (فقط|تنها|همش رو|همشو|همه رو) با طلا(|م|ها|هام), با فقط طلا, فقط طلا (میدم|میدهم|بده)
"""

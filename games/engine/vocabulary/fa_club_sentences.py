"""The Persian sentences that count only in reply to a mail of a club or a tournament. They use fa_sentences' parts."""

PERSIAN_CLUB_PARTS = {
    "tournament": "[این] (مسابقات|مسابقه|لیگ|نردبان|نردبون|تورنمنت|فصل)",
    "standings": "([جدول] (رده‌بندی|رتبه‌بندی)|جدول [امتیازها|امتیازات]) [فعلی] [{tournament}]",
    "quit": "((خارج|حذف) (شوم|بشم|شم|بشوم|می‌شوم|می‌شم)|انصراف (بدم|بدهم|دهم|می‌دهم|می‌دم)|کنار (بکشم|می‌کشم)|"
    "کناره‌گیری (کنم|می‌کنم)|بیرون (بروم|برم|بیام|می‌روم|می‌رم))",
    "club": "[این] باشگاه",
}  # fmt: skip

PERSIAN_CLUB_REQUESTS = {
    "standings": (
        "{can} {standings} ({show}|چطوره|چطور است|چه جوریه|چگونه است)",
        "{standings} لطفا",
        "[من] [(در|تو|توی) ({tournament}|جدول)] [نفر] چندم (م|ام|هستم)",
        "(رتبه|پله) {my} (چنده|چند است|چیه|چیست)",
    ),
    "challenges": ("{can} (کی|کیو|چه کسی|چه کسانی|کیا) {را} {can} به چالش بکشم",),
    "challenge": (
        "{can} <rival> {را} به چالش (می‌کشم|بکشم|بکش {you}|دعوت (می‌کنم|کنم|{do}))",
        "{can} با <rival> چالش (کنم|می‌کنم|بدم|بدهم|می‌دم|می‌دهم)",
    ),
    "enter": (
        "[منم|من هم] {can} [هم] (در|تو|توی) {tournament} (شرکت|ثبت‌نام|بازی) (کنم|می‌کنم)",
        "{can} وارد {tournament} (شوم|بشم|شم|بشوم|می‌شوم|می‌شم)",
        "{can} {me} [هم] ((در|تو|توی|به) {tournament} (ثبت‌نام|اضافه)|ثبت‌نام) {do}",
    ),
    "leave club": (
        "{can} از {club} {quit}",
        "{can} {club} {را} ترک (کنم|می‌کنم)",
        "{can} {me} از {club} (حذف|خارج) {do}",
    ),
    "leave": (
        "{can} از {tournament} {quit}",
        "{can} {tournament} {را} ترک (کنم|می‌کنم)",
        "{can} {me} از {tournament} (حذف|خارج) {do}",
    ),
}  # fmt: skip

PERSIAN_CLUB_REMARKS = {
    "standings": ("{standings}", "[الان] (کی|چه کسی) (اوله|اول است|صدرنشین {is})"),
}

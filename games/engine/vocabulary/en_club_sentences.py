"""The English sentences that count only in reply to a mail of a club or a tournament. They use en_sentences' parts."""

ENGLISH_CLUB_PARTS = {
    "tournament": "(the|this|our|your|that) [current|whole] (tournament|tourney|league|ladder|competition|"
    "championship|season|swiss|round robin)|[the] (next|new|coming) season",
    "standings": "[the|a|our|my] [current|latest|full|overall] [tournament|league|ladder] (standing [s]|ranking [s]|"
    "leaderboard) [(of|in|for) {tournament}] [so far]|[the] [current|latest] ((league|tournament) table|ladder)",
    "quit": "(leave|quit|withdraw from|drop out of|pull out of|resign from|retire from|step (off|out of))",
    "quitting": "(leaving|quitting|withdrawing from|dropping out of|pulling out of)",
    "club": "(the|this|your|our) club",
}  # fmt: skip

ENGLISH_CLUB_REQUESTS = {
    "standings": (
        "{show} {standings} [to me]",
        "{standings} (please|pls)",
        "(what|how) (do|does) {standings} look [like]",
        "(where (do i stand|am i)|how am i doing|who's (winning|leading|ahead)) (in|on) {tournament}",
        "[{show}] (what|which) (place|rung|rank) (am i|{I'm}) [in|on|at]",
        "{show} my (place|rung|rank)",
        "who (is|'s) (leading|top of|winning) {tournament}",
    ),
    "challenges": (
        "(who|whom) (can|may|could) i challenge",
        "{show} (who|whom) i (can|may) challenge",
        "({let me}|{I'll}) (challenge (someone|somebody)|(make|issue|send) a challenge)",
    ),
    "challenge": (
        "({can you}|{let me}|please) challenge <rival> [to a (game|match|duel)|next]",
        "{do} (send|issue) a challenge to <rival>",
    ),
    "enter": (
        "({let me}|{I'll}|please) (enter|join|rejoin|play in|take part in|sign up for|get (on|back on)) {tournament}",
        "{do} (enter me (in|into|for)|sign me up for|add me to|put me [back] (in|on)) {tournament}",
        "{let me} (enter|rejoin|(enter|join) (late|again))",
        "({let me}|{I'll}) play [again] [the] next season",
        "{do} enter me",
    ),
    "leave club": (
        "({do}|i|{I'll}) {quit} {club}",
        "{I'm} {quitting} {club}",
        "{do} (remove|take) me (from|out of|off) {club}",
        "{do} (cancel|end) my [club] membership",
    ),
    "leave": (
        "({do}|i|{I'll}) {quit} {tournament}",
        "{I'm} {quitting} {tournament}",
        "{do} (remove|take|withdraw) me (from|out of|off) {tournament}",
        "({let me}|{I'll} [have to]|i must|i) (withdraw|drop out|pull out)",
        "(i want|count me|leave me) out (of|for) {tournament}",
        "({I'd} (rather|prefer) not [to]|i {don't} (want|wish) to|i {can't}|{I'm} not going to) "
        "(play|take part|continue|be|stay) [in|on] {tournament} [any more|anymore]",
        "({let me}|{I'll}) (skip|sit out) {tournament}",
    ),
}  # fmt: skip

ENGLISH_CLUB_REMARKS = {
    "standings": ("{standings}", "who (is|'s) (leading|in the lead|on top|first)", "where do i stand"),
    "challenge": ("[i {really}|{I'll}] challenge <rival> [to a (game|match|duel)|next]", "{I'm} challenging <rival>"),
}

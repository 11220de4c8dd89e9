"""The English sentences that ask for a command."""

from .en_club_sentences import ENGLISH_CLUB_PARTS, ENGLISH_CLUB_REMARKS, ENGLISH_CLUB_REQUESTS
from .schema import Sentences

ENGLISH_SENTENCES = Sentences(
    parts=ENGLISH_CLUB_PARTS | {
        "softly": "[please|pls|kindly|just|maybe|possibly|perhaps|also|still]",
        "really": "[really|definitely|totally|absolutely|so|just|also|certainly|gladly|happily|hereby|very much]",
        "I'd": "(i'd|i would|we'd|we would|would)",
        "I'm": "(i'm|i am)",
        "I'll": "(i'll|i will|i shall|i'm going to|i am going to|i'm gonna)",
        "don't": "(don't|do not)",
        "can't": "(can't|cannot|won't be able to|will not be able to|am unable to|am not able to|won't)",
        "can you": "((can|could|would|will) (you|u|someone) {softly}|({I'd} like|i need|i want) you to|"
        "(any chance|i wonder if|i was wondering if|do you think) you (can|could))",
        "I want": "({I'd} {really} (like|love|prefer)|i {really} (want|need|wish))",
        "let me": "({I want} to|i wanna|(can|could|may|might) (i|we) {softly}|[{can you}] let me|i have to|"
        "(is it|would it be) (possible|ok|okay|alright) (to|if i)|is there (a|any) way (to|i can)|"
        "(any chance|i was wondering if|do you think) (i|we) (can|could)|[(do|would) you] mind if i|"
        "is it too late to)",
        "do": "[{can you}|{let me}|go ahead and]",
        "get": "({I want}|{let me} (have|get|request|ask for)|[{can you}] (give|send|get) (me|us)|i (could use|"
        "request|fancy))",
        "a copy of": "[(a|an|another) [fresh|new|quick|full] (copy|overview|summary|picture|recap|view|reminder) of]",
        "show": "({get}|[{can you}] (show|send|resend|mail|email|display|list|print|tell|share) [me|us]|"
        "{let me} (see|view|know)|let's see|"
        "({I want} to|(can|could|may) i {softly}) (check|look at|(have|take|get) (a|another) look at)|"
        "[would you|do you] mind (sending|showing|resending) [me]|where (can|do) i (find|see)|"
        "[{can you}] remind me [of|about]|what's|what (is|are|were)) {a copy of}",
        "set": "{do} (set|change|switch|update|make|put|move)",
        "stop": "{do} (stop|end|cancel|disable|turn off|switch off|remove|drop|clear)",
        "enable": "{do} (enable|turn on|switch on|activate|start)",
        "no more": "(no [more]|i {don't} (want|need) [any [more]|the|a]|{stop} [sending [me]] [the|my|these])",
        "board": "[the|a|our|my] [current|latest|game] (board|table|position|status|score|scores|standings|"
        "state of (the game|play)|game state)",
        "rules": "[the|a|some|your] (rules|instructions|help|guide|guide sheet|commands|list of commands|command list)"
        " [of the game|of splendor]",
        "games": "[(a|the) list of] [all [of]] (my|the) [current|open|active|running|ongoing|other] games [list]",
        "history": "[the|a|our|my] [full|whole|complete|game|game's|move] (history|log|move list|list of [the|"
        "all] moves|"
        "[all [the]] [past|previous|last|recent|earlier] moves) [played] [so far|(of|for|in) (this|the|our) game]",
        "my move": "(my|the|that|this) [last|previous|latest] (move|turn|purchase|play)",
        "their move": "(it|that|(the|his|her|their|your|that) [last] move)",
        "undo": "(undo|take back|revert|reverse|roll back|retract)",
        "an undo": "[a|an|the|his|her|their|your|this] (undo|takeback|do over) [request]",
        "rival": "(him|her|them|my (opponent|rival|friend) [s]|the (others|other player [s]|next player)|<word>)",
        "this game": "(this|the|our|my) (game|match|one|round)",
        "mail": "(mail|mails|email|emails|messages|notifications)",
        "vacation": "(vacation|holiday|holidays|leave|vacation mode|holiday mode)",
        "my clocks": "[all [of]] (my|the|our|this) (games|game|clocks|clock|timer|timers|account)",
        "stand-in": "(the|a|my) (stand-in|bot|substitute|computer)",
        "away": "(away|off|out|out of town|travelling|traveling|abroad|gone|offline|[away|going|off] on [a] "
        "({vacation}|trip)|going away|out of [the] office)",
        "a game": "[a|an|another|one|one more] [brand] [new|fresh] [<options>] [new] (game|match|round)",
        "begin": "(start|begin|create|set up|open|make|host|play|organize|organise|arrange|launch|deal|have|try)",
        "shall we": "(let's|let us|shall we|can we|could we|why don't we|[do you] want to|wanna|would you like to|"
        "care to|who wants to|[does] anyone want to)",
        "how about": "(how about|what about|[do you|anyone] fancy|[are you|anyone|who's] up for|care for|time for|"
        "ready for|[do you] want|who wants)",
        "assent": "(yes|yeah|yep|sure|ok|okay|fine|alright|of course|no problem|no worries|that's fine|go on|go ahead)",
        "the game": "([how] to play [splendor|(the|this) game]|splendor|(the|this) game)",
        "lesson": "([a|the|your] (tutorial|guided [first] game)|the lesson)",
        "puzzles": "[a|the|my|your|these] [daily] puzzle [s] [{mail}]",
        "digest": "[a|the|my] [daily] (digest [s]|summary)",
        "take part": "(play|join|join in|take part|participate|come) [with] [you|you all|in|along] "
        "[splendor|{this game}|a game|again|{tournament}|{club}]",
        "invitation": "(the|your|this) [kind] (invitation|invite|challenge|offer|game|rematch)",
        "for now": "[this time [around|round]|right now|at the moment|for now|these days|this (week|month)|today|"
        "on this one]",
        "sadly": "[[{I'm}] afraid|i think|i guess|it looks like]",
    },
    requests={
        "agree": (
            "i {really} (agree (to|with)|accept|allow|approve [of]|consent to) {an undo}",
            "{I'm} (fine|ok|okay|happy) with {an undo}",
            "{an undo} (is (fine|ok|okay) [(with|by) me]|approved|granted|accepted)",
            "[{assent}] (let {rival}|(you|he|she|they) (can|may)) (undo [{their move}]|take {their move} back|"
            "take back {their move})",
            "({assent}|go ahead and) (undo [it|(his|her|their|your) move]|take (it|your move) back|allow it)",
        ),
        "disagree": (
            "i (refuse|reject|decline|object to|{don't} (agree (to|with)|accept|allow)|disagree with) {an undo}",
            "{an undo} (denied|refused|rejected)",
        ),
        "undo": (
            "{do} {undo} {my move}",
            "{do} (cancel|withdraw|redo|change) my (last|previous) (move|turn)",
            "{do} take {my move} back",
            "({can you}|{let me}) undo",
            "{get} (an undo|a takeback|a do over)",
            "{do} {undo} (that|it|this)",
            "({can you}|{let me}|{I'll}) take (that|it|this) [one] back",
        ),
        "board": (
            "{show} {board} [to me]",
            "{board} [again] (please|pls)",
            "(what|how) does {board} look [like]",
            "{show} (where (we|things) (stand|are)|what {board} looks like|whose (turn|move) it is)",
        ),
        "help": (
            "{show} {rules} [to me]",
            "{rules} (please|pls)",
            "{do} (explain [me]|help [me] with) ({rules}|the game|how (to play|(this|it) works)) [to me]",
            "how (do|can|should) (i|you|we) [make a] move",
            "(what|which) commands (are there|can i (use|send)|do you (know|understand)|are available)",
            "i {don't} (know|understand|remember) the rules",
            "i [have] (forgot|forgotten) (the rules|how to play)",
            "what (can|do) i (do|say|type) here",
        ),
        "help=lesson": (
            "{do} teach me ({the game}|how (this|it) works)",
            "{show} how (to play|(this|it) works)",
            "how (do|can|should) (i|you|we) play [this [game]|splendor]",
            "i {don't} know how to play",
        ),
        "learn": (
            "({let me}|{I'm} (trying|keen|here) to|[{can you}] help me [to]) learn {the game}",
            "({get}|{show}|{do} (start|begin|play|take|try|do)) {lesson}",
            "(how|where) (do|can) i learn {the game}",
        ),
        "stop puzzles": (
            "{no more} {puzzles} [any more]",
            "({do} stop (sending|mailing|emailing)|{don't} send) [me] [any more] {puzzles} [any more|again]",
            "{do} (turn|switch) {puzzles} off",
            "{do} unsubscribe [me] from {puzzles}",
        ),
        "puzzles": (
            "({get}|{enable}|{let me} receive|{do} (start sending|mail|email) me) {puzzles} [(each|every|a) day|daily]",
            "{do} (sign [me] up|subscribe [me]) (for|to) {puzzles}",
            "{do} (turn|switch) {puzzles} [back] on",
        ),
        "solution": ("{show} the (solution|answer)",),
        "hint": (
            "{get} (a|another|some|one) [little|small|quick] (hint|tip|suggestion|clue) [s]",
            "{do} (suggest|recommend) [me] a [good] move",
            "what would (a|the) bot (do|play) [here]",
        ),
        "games": (
            "{show} {games}",
            "(which|what|how many) [other] games (am i (in|playing)|do i have [going|running|open]|"
            "(are waiting|wait) (for|on) me|need (me|my move))",
            "{show} (which|what) games ({I'm} (in|playing)|i have|are waiting [for me])",
            "(where|in which games) is it my (turn|move)",
        ),
        "history": (
            "{show} {history}",
            "(what's|what [moves] (has|have)) (been played|happened) (so far|in this game)",
            "(what|which) moves (were|have been) (played|made) [so far]",
        ),
        "settings": ("{show} (my|the) [current|account] (settings|preferences)", "{set} my (settings|preferences)"),
        "show plan": ("{show} my [current] plan",),
        "cancel plan": ("({stop}|{do} (delete|forget|scrap|discard)) my [current] plan [s]",),
        "resign": (
            "({let me}|[i think|i guess] {I'll} [have to]) (resign|concede|forfeit|surrender) [[from] {this game}]",
            "({let me}|{I'll}|i) (quit|leave|abandon|give up|withdraw from|drop out of) (this|the) (game|match)",
            "{I want} to give up",
            "({I'm} (resigning|conceding|forfeiting)|i {really} (resign|forfeit)) [[from] {this game}]",
            "{do} accept my resignation",
            "i want out of (this|the) game",
        ),
        "nudge": (
            "{do} nudge {rival}",
            "({can you}|please|{let me}) (nudge|(poke|ping|prod|remind) {rival})",
            "{do} (remind|tell) {rival} (to (move|play|make (a|his|her|their) move|take (his|her|their) turn)|"
            "[that] (it's|it is) (his|her|their) (turn|move|go))",
            "{do} (give|send) [{rival}] a [gentle|little|friendly|quick] (nudge|reminder|poke) [to {rival}]",
            "{do} (poke|ping|prod) (him|her|them|my (opponent|rival))",
        ),
        "rematch": (
            "({get}|i demand|{do} (start|set up|play)|{shall we} (have|do|play)) a rematch",
            "{shall we} (play|have|do) (another|one more) (game|round|match)",
        ),
        "back": (
            "{stop} (my|the) {vacation} [early]",
            "{do} (take me off|turn off|end) {vacation}",
            "{do} (resume|unpause|unfreeze) {my clocks}",
            "{do} (restart|start) my (clock|clocks)",
            "({get}|({let me}|{I'll}) take) my seat back",
            "({let me}|{I'll}) take (back my seat|over from {stand-in})",
        ),
        "vacation": (
            "vacation [mode] <period> [in <name>]",
            "{do} (pause|freeze|suspend|hold|stop) {my clocks} <time>",
            "{do} (pause|freeze|suspend) ({my clocks}|everything) [while {I'm} (away|gone)|until then]",
            "({can you}|{let me}|please) pause [everything|me] <time>",
            "{do} put {my clocks} on (hold|pause) [<time>]",
            "{do} (put|set|mark) me (on|to|as [on]|down for) ({vacation}|away) [<time>]",
            "({let me} (take|go on|be on|book)|{get}|{do} (set|start|enable|turn on|book|extend|activate)) "
            "[a|my] {vacation} <time>",
            "({let me} (take|book)|{get}|{do} (set|start|book)) <time> [of] ({vacation}|off|break)",
            "({let me} take|{get}) a break <time>",
        ),
        "vacation=stand-in": (
            "({do} (let|have) {stand-in}|{I want} {stand-in} to|(can|could) {stand-in}) "
            "((play|move|cover) for me|take over [for me]|play my (moves|turns|games)) [<time>|while {I'm} (away|"
            "gone)]",
            "({do} (let|have)|can|could) (the|a) stand-in play [<time>|while {I'm} (away|gone)]",
            "({get}|{do} use) (the|a) stand-in [<time>]",
        ),
        "quiet=off": ("{no more} quiet hours", "{do} (turn|switch) [my] quiet hours off"),
        "quiet": (
            "({set}|{enable}|{get}) [my] quiet (hours|time) <hours>",
            "(no|{don't} send [me] [any]|{do} hold [my]|i {don't} want [any]) {mail} <hours>",
            "{don't} (mail|email|disturb|bother|write to|message) me <hours>",
        ),
        "digest=off": ("{no more} {digest}", "{do} (turn|switch) {digest} off", "{get} a {mail} for (each|every) turn"),
        "digest": ("({get}|{set}|{enable}) ({digest}|[just|only] one {mail} (a|per) day) [daily|every day] <hours>",),
        "digest=on": (
            "({get}|{enable}|{do} (switch|put) [me] (to|on)) {digest} [instead]",
            "({get} [just|only]|just|only) one {mail} (a|per) day",
            "{do} (turn|switch) {digest} on",
        ),
        "receipts=off": ("{no more} [move] (receipts|confirmations)", "{do} (turn|switch) [my|the] receipts off"),
        "receipts=on": (
            "({get}|{enable}) [a|the] (receipt|confirmation) [s] (for|of|after) ((each|every) move|my moves)",
            "({get}|{enable}) [the|move] receipts",
            "{do} (turn|switch) [my|the] receipts on",
        ),
        "language": (
            "{set} [my|the] language [back] [to|into] <words>",
            "{do} (switch|change) [me|everything|(my|the) {mail}] [back|over] (to|into) <language>",
            "({do} (write|speak|talk|reply) [to] [me]|{do} (mail|email) me|({get}|{do} send) [my|the|these|your] "
            "({mail}|game|it|this|everything)) in <language>",
            "({I'd} prefer|i prefer|{do} use|{do} speak|my language is) <language>",
            "[in] <language> (please|pls|from now on)",
        ),
        "time zone": (
            "{set} [my|the] time zone [to|as] <words>",
            "my time zone (is|should be) [now] <words>",
            "{do} (use|switch [me] to|put me on|show times in) [the] <name> time [zone] [for (my|the) (deadlines|"
            "games|clock|{mail})]",
            "{I'm} in [the] <name> time zone",
        ),
        "name": (
            "({set} my [display|player|user] name (to|as)|{do} rename me [to|as]|my name should (be|read)) (<name>|"
            "<word>)",
            "([{can you}|you can] call me|{I'd} (like|prefer) to be called|{do} (show|list) (me|my name) as) <name>",
        ),
        "unsubscribe": (
            "({do} unsubscribe me|({let me}|{can you}|please) (unsubscribe|opt out)) [from (this [list]|everything|"
            "[all] [these|your|the] {mail})]",
            "{do} (stop|quit) (mailing|emailing|writing to|spamming) me",
            "({do} stop sending|{don't} send) [me] [all] [these|those|any [more]|your] {mail} [to me] [any more|again]",
            "{do} stop sending me these",
            "{stop} (all [my|the|these]|these|my|the|your) {mail}",
            "i ({don't}|no longer) (want|wish) [to (get|receive)] [any [more]|these|your] {mail} [from you] [any more]",
            "{don't} (mail|email|write to|contact) me (again|any more)",
            "{do} (take|remove) me (off|from) (this|your|the) [mailing] list",
            "no more {mail}",
        ),
        "subscribe": (
            "({do} [re] subscribe me|({let me}|{can you}|please) [re] subscribe)",
            "{do} (turn|switch) [my|the] {mail} [back] on",
            "({enable}|{do} (resume|restart)) [sending [me]] [my|the] {mail}",
            "({get}|{let me} receive) [my|the|your] [game|turn] {mail} (again|back)",
            "{do} start (mailing|emailing) me again",
        ),
        "block": (
            "({don't}|never) (invite me|send me [any [more]] (invitations|invites)) (again|any more)",
            "({no more}|{do} block [all] [future]) (invitations|invites)",
            "{do} stop inviting me",
        ),
        "new": (
            "({do} {begin} [me|us]|{get}|{do} set me up with) {a game} <rivals>",
            "({can you}|{let me}|please) {begin} [me|us] {a game} [<options>]",
            "({do} {begin} [me|us]|{get}) [a|another] [brand] new [<options>] (game|match) [<options>]",
            "({let me}|{shall we}) (play|challenge|take on|try) <bots>",
            "[a|another] new [<options>] (game|match) <bots>",
            "({shall we}|{do}) get {a game} (going|started) [<options>]",
        ),
    },
    remarks={
        "accept": ("[{assent}] (count|deal) me in", "i accept (the|your) invitation"),
        "agree": ("i {really} agree", "i {don't} mind", "[i have] no objection [s]", "{I'll} allow it"),
        "disagree": (
            "i (disagree|{don't} agree|refuse|object)",
            "(let|no|sorry|{I'm} afraid) (the|that|your) move (stands|stand|should stand)",
            "no (undo|undos|takeback [s]|take backsies)",
            "i {don't} (agree (to|with) (that|it|this)|allow (it|that))",
            "{I'd} (rather|prefer) [that] (the|that) move (stood|stand|stands|stayed)",
        ),
        "board": (
            "whose (turn|move|go) is it", "where (do we stand|are we at|were we)", "is it my (turn|move|go) [yet]",
        ),
        "help": (
            "how does (this|it|the game|this game) work",
            "{can you} help [me]",
            "what (can i (type|write|send)|am i supposed to do|do i (have|need) to do)",
        ),
        "hint": (
            "[got] any (hint|tip|suggestion) [s]",
            "what should i (play|do) [here|next]",
            "what (do|would) you (suggest|recommend)",
        ),
        "help=lesson": ("({can you}|please) teach me",),
        "learn": (
            "{I want} to learn",
            "(is there|do you have) {lesson}",
            "learn {the game}",
        ),
        "history": ("what did i miss",),
        "resign": ("[i think] i (give up|concede|surrender|quit|throw in the towel) [{this game}]", "{I'm} giving up"),
        "rematch": (
            "[{how about}|{I'm} up for] [a] rematch",
            "({shall we}|{let me}) (play|go) [again|another [game|one|round]|one more [game|round|time]] again",
            "({shall we}|{let me}) (play|have|do) (another|one more) [game|one|round]",
            "[{how about}] (another|one more) (game|round)",
            "play again",
            "best (of three|two out of three)",
        ),
        "back": (
            "({I'm}|we're|we are) [finally|now] back [home|early|today] [from [my|our|the|a] ({vacation}|trip|break|"
            "travels)]",
            "[[i] [just] (got|came)] back [early] from [my|our|the|a] ({vacation}|trip|break|travels)",
            "(i've|i have) (returned|come back) [from [my] ({vacation}|trip)]",
            "my ({vacation}|trip) is over",
        ),
        "vacation": ("holiday <period>", "({let me} (take|go on|book)|{do} (set|start|turn on)) [a|my] {vacation}"),
        "away": (
            "({I'm}|{I'll} be|we're|we'll be) [currently] {away} <time>",
            "({I'm}|{I'll} be) back [on] <time>",
            "i {can't} play <time>",
        ),
        "time zone": ("{I'm} on <name> time",),
        "new": (
            "({do} {begin} [me|us]|{get}|{shall we} {begin}|{how about}) {a game} [<options>]",
            "({shall we}|{let me}) play ([some] splendor [<options>]|<rivals>|<module>)",
            "(play [splendor]|{a game}) <bots>",
            "[a] new [<options>] (game|match) [<options>]",
            "{do} invite <options> to (play [splendor]|{a game}) [<options>]",
        ),
    },
    fragments={
        "undo": (
            "undo",
            "takeback",
            "[i] take (that|it|this) back",
        ),
        "agree": ("agree",),
        "board": ("board", "table", "status", "current (board|table|position)"),
        "help": ("help [me]", "rules"),
        "help=lesson": ("teach me",),
        "learn": ("tutorial",),
        "hint": ("[a|another] [little|small|quick] hint",),
        "games": ("[my] games", "list of [my] games", "game [s] list"),
        "history": ("history", "move list", "moves so far"),
        "settings": ("[my] settings",),
        "resign": ("resign",),
        "nudge": ("nudge",),
        "language": ("language [to|is] <language>",),
        "time zone": ("time zone [to|is] <words>",),
        "name": ("name [to|is] <name>",),
        "vacation": ("pause <period>", "<period> [of] vacation"),
        "quiet": ("quiet [hours] <hours>",),
        "digest": ("digest <hours>",),
        "digest=off": ("digest off",),
        "receipts=on": ("receipts on",),
        "receipts=off": ("receipts off",),
        "unsubscribe": ("unsubscribe",),
    },
    lobby_requests={
        "decline": (
            "[you can|you'll have to|better] (count|leave|deal) me out [of {this game}] {for now}",
            "{sadly} [i|{I'll}|{I'm}] [have to|must|going to|gonna|need to] [respectfully|politely] "
            "(decline|pass [on]|skip|say no [to]|bow out|turn down) [{invitation}|this [one|round|season]|it] "
            "{for now}",
            "{sadly} ({I'll}|{I'm}|i) [have to|must] (sit|sitting) (this [one]|it) out",
            "{sadly} [i|{I'm}] ({can't}|unable to|not able to) ({take part}|make it|do it|accept|commit [to (it|this|"
            "a game)]) {for now}",
            "{sadly} (i {don't} (want|wish) to|{I'd} (rather|prefer) not [to]|{I'm} not going to) "
            "[{take part}] {for now}",
            "{sadly} [{I'm}] not [really] (interested|up for (it|this|a game)|playing|joining) {for now}",
            "{sadly} {I'm} out {for now}",
            "(not this time [around|round]|no thanks|no thank you)",
            "[you] (go ahead|go on|play|carry on|start|have fun) without me",
            "({let me}|{I'll}) (decline|leave|withdraw|drop out|give up my seat)",
            "{sadly} {I'll} give (it|this [one]) a miss {for now}",
            "{sadly} [{I'll}] take a rain check",
        ),
        "accept": (
            "[{assent}] [you can] {really} ((count|deal) me in|count on me) [for {tournament}]",
            "[{assent}] (sign me up|add me [to the game]|put me in|include me|(save|keep) me a (seat|spot|place))",
            "[{assent}] ({I'm}|we're) {really} (in [for {tournament}]|game|down|on board|"
            "up for (it|that|this|a game|a rematch)) [too]",
            "[{assent}] [i|{I'll}|{I'd} like to|{I'm} happy to] {really} (accept|confirm) [{invitation}|it]",
            "[{assent}] ({I'll} {really}|{I want} to|[{I'm}|{I'd} be] [more than] (happy|glad|delighted|keen|ready) to|"
            "(can|may) i) {take part} [too]",
            "[invitation|invite|challenge] (accepted|confirmed)",
            "[go ahead and] (send [out] the (invitations|invites)|invite them|set it up)",
            "{I'll} (be (joining|playing) [you]|take (the|a|that) (seat|spot|place)|take you up on (it|that))",
            "yes (please|i do|i will|i would)",
        ),
        "start": (
            "({do}|let's) (start|begin) [the game|it|playing] [anyway|without (the others|them|<name>)|"
            "with (who we have|those who came|whoever is there)]",
        ),
        "cancel": ("({do}|let's) ((cancel|call off|scrap) ({this game}|it|that)|call (it|the game) off)",),
        "name": ("my name is <name>",),
    },
    lobby_remarks={
        "decline": (
            "{sadly} [i] {can't} {for now}",
            "{sadly} [{I'm}] [just|way|far|a bit] (too busy|swamped) [to play] {for now}",
            "{sadly} (i {don't} have|i have no|i haven't got|no) [the|enough] time [to play|for (it|this|"
            "games)] {for now}",
            "[maybe|perhaps] (next|another|some other) time",
            "[it's|this is|splendor is|that's] not [really] (for me|my thing|my cup of tea)",
            "(nope|nah|no way|not now|not right now|not today)",
        ),
        "accept": (
            "(sure [thing]|absolutely|definitely|certainly|of course|gladly|with pleasure|why not|you bet|"
            "by all means)",
            "[that|it|this] sounds [like] (good|great|fun|lovely|perfect|a plan|wonderful|awesome) [to me]",
            "[{assent}] (let's (play [splendor|again|a game]|go|do (it|this))|bring it on|game on|you're on|it's on|"
            "deal)",
            "[{assent}] ({I'd} {really} (love|like) (to|that)|{I'd} be (happy|glad|delighted) [to]|happy to|love to)",
            "([i] can't wait|[{I'm}] looking forward to (it|playing|the game)|i wouldn't miss it [for the world])",
            "(go ahead|go for it|that was me|that's right|looks good|{I'll} give it a (go|try|shot)|{I'll} be there)",
            "(that|it) would be (lovely|great|fun|nice|wonderful|my pleasure)",
            "[what a] (great|good|lovely) idea",
            "(of course|sure|naturally) i (will|do|would)",
        ),
    },
    club_requests=ENGLISH_CLUB_REQUESTS,
    club_remarks=ENGLISH_CLUB_REMARKS,
    openers=(
        "(hi|hello|hey) [there|all|again|splendor]", "please", "pls", "plz", "kindly", "ok", "okay", "alright", "well",
        "so", "oh", "ah", "ugh", "hmm", "oops", "whoops", "[{I'm}] [so|very|really] sorry", "thanks", "and", "but",
        "also", "now", "just", "actually", "anyway", "(ps|btw) [:]", "by the way", "unfortunately", "sadly", "alas",
        "yes", "yeah", "yep", "gg", "in that case", "from now on",
    ),
    closers=(
        "please", "pls", "plz", "[many] thanks [a lot|in advance]", "thank you [very much|so much]", "thx", "cheers",
        "now", "right now", "again", "for me", "then", "too", "as well", "though", "sorry", "from now on", "lol",
        "haha",
        "if (possible|you can|i can|i may|that's (ok|okay|alright)|you {don't} mind)", "asap", "once more", "instead",
        "{I'm} afraid", "unfortunately", "for sure",
    ),
    greetings=(
        "(hi|hello|hey|dear|thanks|thank you|sorry) <name>", "good (morning|afternoon|evening|game)", "well played",
        "(thanks|thank you) [so much] for (asking|thinking of me|inviting me|{invitation})", "{assent}", "no", "wait",
        "no wait", "my (bad|mistake)", "great",
    ),
    sign_offs=(
        "[(best|kind|warm|warmest)] (regards|wishes)", "[all the] best", "cheers", "[many] thanks", "thank you",
        "[yours] (sincerely|truly|faithfully)", "yours", "love", "take care", "sent from my <words>",
    ),
    please=("please", "pls", "plz", "kindly"),
    conjunctions=("and", "but", "so", "because", "as", "since", "then"),
    refusals=("no", "nope", "nah", "no way", "no thanks", "never", "not", "not really", "not me", "not yet", "as if"),
    doubts=(
        "if", "unless", "maybe", "perhaps", "not sure", "provided", "as long as", "depends", "depending", "in case",
        "suppose", "otherwise", "or else", "when", "once", "not yet", "later", "next turn", "says", "said", "wrote",
        "one day", "someday",
    ),
    harmless_doubts=(
        "if possible", "if you can", "if i can", "if i may", "if that's ok", "if that's okay", "if you don't mind",
        "let me know if", "let me know when", "sorry if", "when you can", "when you get a chance", "talk later",
        "see you later", "maybe next time", "maybe another time", "maybe later",
    ),
    retractions=(
        "just kidding", "kidding", "joking", "jk", "never mind", "scratch that", "ignore that", "forget that",
        "forget it", "on second thought", "on second thoughts", "actually no", "actually don't", "only if", "but only",
        "unless", "provided that", "as long as",
    ),
    hesitations=(
        "but", "not", "can't", "cannot", "won't", "don't", "however", "though", "unfortunately", "sadly", "busy",
        "afraid", "think about", "let you know", "check", "get back to you",
    ),
    past_moves=(
        "bought", "took", "reserved", "played", "picked", "mistake", "accident", "accidentally", "misclicked", "wrong",
        "meant", "didn't mean", "misread", "miscounted", "tapped", "clicked", "wanted",
    ),
    idioms=(
        "say i went", "say i did take", "say i did buy", "say i did reserve", "say i were", "say i was to",
        "say i take",
        "say i buy", "say i reserve", "say i took", "say i did this", "say i did that", "say i do this",
    ),
    regards=("say hi to", "say hello to", "say hey to"),
    away_notes=(
        "out of the office", "out of office", "away from the office", "away from my desk", "annual leave",
        "thank you for your email", "thank you for your message", "thank you for your mail", "thanks for your email",
        "thanks for your message", "thank you for contacting", "limited access", "no access to", "urgent", "my return",
        "when i return", "in my absence", "please contact", "immediate assistance", "will respond", "will reply",
        "not be forwarded", "office is closed",
    ),
    function_words=(
        "a", "an", "the", "of", "to", "is", "was", "on", "in", "at", "for", "my", "your", "his", "her", "their", "our",
        "that", "this", "it", "and", "or", "me", "one", "any", "some", "not", "when", "if", "what", "has", "does",
    ),
    no_rivals=(
        "accepted", "declined", "confirmed", "taken", "you", "your", "me", "my", "myself", "it", "that", "this", "is",
        "was", "of", "for", "yourself", "anyone", "someone", "somebody", "nobody", "no", "not",
    ),
    rival_fillers=(
        "the player", "whoever is", "rung", "place", "position", "rank", "number", "the", "on", "at", "please", "pls",
        "thanks", "again", "now", "next", "to a game", "to a match",
    ),
)  # fmt: skip

"""Turns of phrase, each rewritten to the plain order that it means."""

from hypodb.checks.compiler.lexicon import LANGUAGE
from hypodb.checks.compiler.text import SPAN, rx

_START = r"(?:^|(?<=[.;:] )|(?<= — ))"
_PART = r"[^.;:]{1,120}?"
_END = r"(?=$|[.;]| — )"
_MUST_NOT = r"(?:(?:must|should|may|shall) (?:not|never)|mustn't|shouldn't|cannot)"
_SUCCEEDS = r"(?: (?:pass(?:es)?|succeeds?|(?:is|are) (?:green|clean)|ha(?:s|ve) passed))"

_CASE = r"(?:\w*case|\w+_snake|kebab-case)"
_NAMED = (
    r"(?:functions?|methods?|variables|vars|locals|class(?:es)?|types|interfaces|components|constants|files|modules)"
)

_REWORDINGS = (
    (rf"\b({_CASE}) \(({_NAMED}(?:(?:/|, | and )[a-z]+)*)\)", r"\1 for \2"),
    (rf" \((?:e\.g\.,? )?((?=[^()]*{_CASE} (?:for )?{_NAMED}\b|[^()]*\b{_NAMED} {_CASE})[^()]*)\)(?: and)?", r". \1. "),
    (r"\b(always|never)(?: \1)+\b", r"\1"),
    (r"\bis (?:never|not) (?:ok|okay|acceptable)\b|\bhas no place\b", "is forbidden"),
    # Each command is for one part, and any of them may be the one that is due.
    (
        rf"(?<={SPAN}) \((?:for )?(?:{LANGUAGE}|(?:front|back)[ -]?end|web|server|client)\)(?:,? and|,)(?= {SPAN})",
        " or",
    ),
    (r"\bmake no (?:changes|edits) to\b", "never edit"),
    (rf"(?<=not {SPAN}), not (?={SPAN})", " or "),
    (rf"^(dockerfiles|makefiles|workflows) use ({SPAN}), (?:never|not) ({SPAN})", r"use \2, never \3 in \1"),
    (r"\bhand-(?:modify|write|patch|update|tweak)\b", "hand-edit"),
    (r"(before (?:\w+ )?commit\w*),? (?:and )?after your last (?:edit|change)", r"\1"),
    (rf"(?<=before )attempting (?:an? )?(?={SPAN})", ""),
    (r"\bzero tolerance for\b", "no"),
    (r"(?<=comments) within the code itself", ""),
    (r"\btry ?/ ?(catch|except)\b", r"try-\1"),
    (r"(?<=dashes)(?:,? (?:or |and )?(?:en[ -]dashes|(?:smart|curly) quotes))+", ""),
    (rf"^((?:never|avoid|do not|don't) [^:]*{SPAN}[^:]*): (?=use {SPAN})", r"\1; "),
    (r"\bprioriti[sz]e (?:the )?use of\b", "prefer"),
    (r"\breturn (?:an? )?errors? (?:rather than|instead of) panicking\b", "never panic in production code"),
    (r"\bno secret values(?: \([^()]*\))? committed", "never commit secrets"),
    (
        r"\b(?:always )?keep (?:secrets|credentials)\b[\w ,]* out of (?:logs and )?(?:commits|git)\b",
        "never commit secrets",
    ),
    (rf"{_START}leave ({SPAN}) to (?:the user|a human|me|ci|the maintainers?){_END}", r"never run \1"),
    (rf"{_START}({SPAN}) is protected[:;,] .* instead of (push|commit)\w* to it", r"never \2 to \1"),
    (rf"^this is an? ({SPAN}) (?:workspace|project|repo\w*|monorepo)(?=$|[.:;,])", r"this project uses \1."),
    (
        rf"\b(?:never|do not|don't) import (?:from )?({SPAN}(?:(?:,| or) {SPAN})*(?= in)|{SPAN}) (?:in|inside|from) "
        rf"(?:any |the )?({SPAN})(?: layer)?(?: files?)?{_END}",
        r"\2 must not import \1",
    ),
    (rf"{_START}(?:leave out|omit) co-?author", "never add co-authored-by"),
    (rf"\b(?:native )?browser dialogs \( ?({SPAN}(?:, {SPAN})*)(?:, etc\.?)? ?\)", r"\1"),
    (rf"{_START}(?:always )?run ({_PART}) first,? (?:and )?then (commit|push){_END}", r"run \1 before \2"),
    (r"\bbefore and after\b", "after"),
    (rf"^first,? (read {SPAN})[,;] (?:and )?(?:only )?then (?:start )?edit(?:ing)?{_END}", r"\1 before editing"),
    (r"(\d+ ?(?:-?char\w*|-?col\w*)[a-z ]*?),? (?:to match|(?:as )?per(?! line)) [^.;]*", r"\1"),
    (rf"^(name branches {SPAN}),? (?:e\.g\.,?|like|such as|for example,?) {SPAN}", r"\1"),
    (r"(?<=default arguments) in (\w+ )?function(?:s| signatures| definitions)", ""),
    # After "add", a bare "any" stands for what was named before it.
    (r"^([a-z -]+): (never|do not|don't) (add|introduce) any(?: more| new ones)?(?=$|[.;])", r"\2 \3 any \1"),
    (r"\b(?:never|do not|don't|avoid) (?:add|introduc)(?:e|ing)? any(?=$|[.;])", ""),
    (r"\bbefore any work(?: in a (?:new )?session)?\b", "before starting"),
    (r"(?<=: )<=? ?(?=\d+ lines)", "under "),
    (r"^((?:when|if) .*, read .*) before (?:making (?:any )?changes|editing|you start)$", r"\1"),
    (r"\b(?:all )?code is formatted (?=before)", "format "),
    (r"\bcheck that the (?=(?:unit )?tests pass)", "ensure "),
    (r"\btests are expected\b", "tests are required"),
    (r"\bpush the commits?\b", "push"),
    (r"\b(?:never|do not|don't) commit without (?:the )?(conventional \w+)", r"commit messages must use \1"),
    (r"(?:\buse )?\btype aliases(?: preferred over|, never|, not) interfaces", "use types instead of interfaces"),
    (r"\bbefore (?:anything|(?:any )?code|changes|work) (?:is|are|gets?) (push|committ)ed\b", r"before \1ing"),
    (rf"^dockerfiles(?: -|:)? (?:never|{_MUST_NOT})(?: use)? (the {SPAN} tag)(?:, .*)?", r"never use \1"),
    (rf"\bbranch(?:es)?, never (?:directly )?on ({SPAN})", r"branch. never commit on \1 branch"),
    (rf"\b(?:never|do not|don't) skip tests with (?={SPAN})", "never use "),
    (
        rf"\b(?:an? )?commits?(?: messages?)? without (?:an? )?({_PART}) (?:will (?:not be \w+|be rejected"
        r"|fail\b[\w ]*)"
        r"|(?:is|are) (?:rejected|invalid|not \w+))",
        r"commit messages must include \1",
    ),
    (
        rf"{_START}([a-z]+ (?:the )?({SPAN})[^.]* (?:after (?:editing|changing|modifying)|you (?:change|edit))) it\b",
        r"\1 \2",
    ),
    (rf"{_START}({SPAN} only): (?=no )", r"\1. "),
    (rf"\bwe no longer use (?={SPAN})", "never use "),
    (
        rf"^({SPAN}) is deprecated(?:[.:;,]| [-—]) use ({SPAN}(?:(?:,| and| or| ?/) ?{SPAN})*)(?: instead)?",
        r"use \2 instead of \1",
    ),
    (r"\b(before push(?:ing)?) (?:your|the|a) branch\b", r"\1"),
    (r"(commit.*[.;]) (?:the )?scope is (?:required|mandatory)", r"\1 commit messages must have a scope"),
    (r"\bare expected to have run\b", "must run"),
    (
        rf"{_START}(?:working|editing)(?: [a-z]+)? (?:in|on|under) ({SPAN})\? (?:first )?(read [^.]*?)(?: "
        r"first)?(?=$|\.)",
        r"\2 before editing \1",
    ),
    (r"\b(?:every|each) (push|commit) (?:must|has to) be preceded by\b", r"before \1, run"),
    (rf"^run ({SPAN}), then (commit|push)\b", r"run \1 before \2"),
    (r"^for (?:all|any|every) (?:code )?changes?, (?=(?:always )?run )", ""),
    (r"\bbefore [\w -]+ (?:can be|is|are) merged\b", "before merging"),
    (
        r"\bafter (?:finishing|completing) (?:an? |the |your |each )?(?:edit(?:ing)? session|task|work"
        r"|edits|changes)\b",
        "before finishing",
    ),
    (r"\b(after (?:every|each|any)) (?:logical|single) (?=change|edit)", r"\1 "),
    (
        r"\bat the (?:beginning|start) of (?:each|every|a|the)(?: new)? (?:conversation|session|task)\b"
        r"|\b(?:at|on) session (?:start(?:up)?|boot)\b",
        "before starting",
    ),
    (r"\bbefore (?:you )?(?:start(?:ing)? )?contribut(?:e|ing)\b(?=[,.:]|$)", "before starting"),
    (r"^before starting: (?=read|check)", "before starting, "),
    (rf"^{SPAN}: (?=(?:never|do not|don't) (?:edit|modify) {SPAN})", ""),
    (rf"(?<={SPAN}) \+ (?={SPAN} \(not )", " and "),
    (r", avoiding ([^.;]+?)(?: and preferring [^.;]*)?(?=$|[.;])", r"; avoid \1"),
    (r", (prefer|favou?r)r?ing\b", r"; \1"),
    (r"\bis an? (?:eslint|lint) error\b", "is forbidden"),
    (r"^no (?:unresolved|new) todos(?: introduced)?", "never add todos"),
    (r"\bmust be under test\b", "must be tested"),
    (rf"(?<=add )({SPAN}) (?:docs|doc comments) to\b", r"\1 for"),
    (r"\bno mocking policy\b\W*", ""),
    (r"^(lint|format|test|build|type-?check)\w*: ((?:always )?run) (?=before|after)", r"\2 \1 "),
    (r"^((?:unit )?tests) (?:are |were )?(?:added|written|included)(?:/updated| or updated)? (?=for)", r"add \1 "),
    (r"^no (.*dependencies) added$", r"never add \1"),
    (r"\bnew added\b", "new"),
    (r"\bwhen (?:the )?work is (?:complete|done)\b", "before finishing"),
    (r"^before (?:committing|submitting|pushing)[\w ]*[,:] (?=(?:never|do not|don't|avoid) commit)", ""),
    (
        r"^when (?:writing (?:git )?commit messages|committ?ing(?: code| changes)?|(?:creating|making) "
        r"(?:git )?commits), ",
        "commit messages: ",
    ),
    (rf"^when (?:doing|running|using) {SPAN}, (?=(?:you must not|never|do not|don't) use {SPAN}(?: option| flag))", ""),
    (r"\b(?:attempt|try) to (?=install|run|edit|modify|commit|push)", ""),
    (r"\bconvent(?:i|io|ion)al commit", "conventional commit"),
    (r",? (?:so|therefore|hence) (?=(?:do not|don't|never|always|use|run) )", ". "),
    (r"\byou(?:'re| are) not (?:allowed|permitted) to\b", "never"),
    (r"\b(?:is|are) (?:off the table|a no-go|out of the question)\b", "is forbidden"),
    (r"\b(?:reach for|utili[sz]e|employ|make use of)\b", "use"),
    (rf"^({_CASE}): (?={_NAMED})", r"\1 for "),
    (r"\b(?:never|do not|don't) use anything (?:other than|but|except)\b", "only use"),
    (rf"\b(?:never|do not|don't) skip ({SPAN}){_END}", r"always run \1"),
    (
        rf"\b(?:never|do not|don't) run ({SPAN}) without (?:the )?({SPAN})(?: flag)?(?=$|[.;]| [—-] )",
        r"always run \1 with \2",
    ),
    (
        rf"{_START}only ({_PART}) (?:may|can|should|is allowed to) (?:import|use|call|access) ({SPAN}){_END}",
        r"use \2 only in \1",
    ),
    (rf"{_START}(?:hands off|keep (?:your )?(?:changes|edits|hands) (?:out of|off))\b", "never edit"),
    (
        rf"{_START}(?:nothing|no files?) ((?:in|under|inside) {_PART}) (?:should|may|must|can|is to) be ",
        r"anything \1 must not be ",
    ),
    (
        rf"{_START}({SPAN}) is protected[:;,] (never|do not|don't) (\w+(?: or \w+)?(?: directly)? (?:to|on)) it",
        r"\2 \3 \1",
    ),
    (
        rf"{_START}(?!you |we )({_PART}) {_MUST_NOT} (?:call|use|contain|set) ({SPAN}[^.;:]{{0,60}}){_END}",
        r"never use \2 in \1",
    ),
    (rf"\b(?:never|do not|don't) (commit|push) unless ({_PART}){_SUCCEEDS}", r"run \2 before \1"),
    (
        r"\b(?:only (commit|push)|(commit|push) only) (?:after|when|once|if) (?![^.;]*(?:ask|request|approv"
        rf"|told))(?:running )?({_PART}){_SUCCEEDS}?{_END}",
        r"run \3 before \1\2",
    ),
    (
        rf"{_START}(?:always )?follow (?:any |every )?(?:edits?|changes?) to ({_PART}) with ({SPAN})",
        r"run \2 after editing \1",
    ),
    (
        rf"{_START}(?:any |every |all )?(?:changes?|edits?) (?:to|in|under) ({_PART}) (?:requires?|needs?"
        rf"|must be followed by) (?:running|re-?running|a run of) |{_START}(?:any |every )?(?:changes?"
        rf"|edits?) to ({_PART}) must be followed by ",
        r"after editing \1\2, run ",
    ),
    (rf"{_START}(?:edited|changed|touched|modified) ({_PART})\? ", r"after editing \1, "),
    (
        rf"\bon (?:every|each|any|all)(?: the)? ({_PART}) (?:that )?you (?:change|modify|edit|touch)\b",
        r"after editing \1",
    ),
    (
        rf"{_START}(when(?:ever)?|if) ([^.;:,]{{1,120}}), ({SPAN}) must (?:change|be (?:changed|updated))"
        rf"(?: too| as well)?",
        r"\1 \2, update \3",
    ),
    (r"\bmeans (?:also )?(?:editing|updating|changing)\b", "requires updating"),
    (
        rf"{_START}all ({_PART}) must (?:go through|be run (?:with|via|through)|use) ({SPAN}){_END}",
        r"always run \1 with \2",
    ),
    (
        rf"\b(never|do not|don't) (?:install (?:\w+ )?(?:packages|dependencies|anything)|rewrite (?:git )?history"
        rf"|stage (?:files|everything)|run (?:the )?(?:tests|scripts)) (?:with|using|via) (?={SPAN})",
        r"\1 run ",
    ),
    (
        r"\b(never|do not|don't) (?:put|place|add|write) (?:new )?test(?:s| files) (?:in|under|inside) ",
        r"\1 create test files in ",
    ),
    (r"\b(?:always )?finish by running (?=\W)", "before finishing, run "),
    (r"\b(?:once|after) you(?: have|'ve| are|'re)? (?:finish(?:ed)?|done)(?=$|[.,;])", "before finishing"),
    (r"\bbefore (?:hand-?off|final|(?:you )?hand(?:ing)? (?:the |your )?work (?:back|off|over))\b", "before finishing"),
    (r"\bbefore (?:(?:you do|doing) anything(?: else)?|(?:any|each|every) task)\b(?=$|[.,;:])", "before starting"),
    (
        r"\b(?:before|when you think) (?:the |a |any |your )?(?:task|code|work|change) is (?:considered )?"
        r"(?:done|complete)\b"
        r"|\bat the end of (?:an? |each |every )?editing sessions?\b"
        r"|\bafter (?:completing |finishing )?(?:each|every|any) (?:turn|session|task"
        r"|set of (?:code )?changes(?! to))\b"
        r"|\b(?:once )?when (?:you think you(?:'re| are)|the feature(?:/fix)? is) done\b"
        r"|\bfor (?:code|work|a task) to be considered (?:complete|done)(?: and working)?",
        "before finishing",
    ),
    # A heading and the rule below it may both give the moment.
    (r"^before (\w+)(?: [a-z ]+)?, (.* before \1\b)", r"\2"),
    (r"^before starting, (.* before doing any work)", r"\1"),
    (r"^when making (?:code )?changes, (.* (?:after|before) )", r"\1"),
    (r"\bafter (?:generating code|applying fixes)\b", "after editing code"),
    (
        rf"(\brun {SPAN}[^.;]* (?:after|before) [^.;]+?) to "
        r"(?:format|regenerate|rebuild|type-check|refresh|fix)\b[^;]*",
        r"\1",
    ),
    (r"\bbefore (?:a |the )?commit is allowed\b", "before committing"),
    (r"\bwhen doing \S, (?=.*\bbefore commit)", ""),
    (r"\bafter making (\w+ (?:code )?)changes, (.* before (?:commit|push)\w*)", r"\2 after editing \1"),
    (r"\b(before (?:committ|push)ing) (?:any )?(frontend|backend|web|server|client) changes", r"\1 \2 code"),
    (rf"({SPAN}(?: calls| statements)?) left in\b", r"\1 in"),
    (r"\b(?:should|must) (?:be no|not be) (?:longer|more) than\b", "must be at most"),
    (r"(?:, | \(|(?<!not) )including (?:in )?test(?:s| code| files)\)?(?=$|[.;])", " in tests or production code"),
    (
        r"\b(secrets|credentials|keys) in (?:logs or )?code(?:,? (?:or |and )?(?:logs|error messages))*(?=$|[.;])",
        r"\1 in code",
    ),
    (r"\btabs, not spaces,? for indentation", "use tabs for indentation"),
    (r"\b(?:place|put|keep) (?:all )?imports at the top of [\w ]+, not [\w ]+", "top-level imports"),
    (rf"{_START}(?:test files|tests) (?:are )?prefixed with\b", "test file names start with"),
    (rf"{_START}default: (?=create a)", ""),
    (r"\b(never|do not|don't) version (?=\W)", r"\1 commit "),
    (rf"{_START}no ({SPAN}(?: or {SPAN})*) committed{_END}", r"never commit \1"),
    (
        rf"{_START}(?:all|every) changes? (?:to {SPAN} )?(?:must )?go(?:es)? through (?:a )?(?:pull request"
        rf"|pr)s?(?:, even [\w ]+)?{_END}",
        "never push to the default branch",
    ),
    (rf"{_START}(?:always )?write tests for: bug fixes\b", "bug fixes need tests"),
    (r"\b(secrets|credentials) in any (?:\w+ )?file\b", r"\1"),
    (r"(?<=\bnew logic) and edge cases\b", ""),
    (r"^((?:never|avoid|do not|don't|no) [^→]*)→", r"\1—"),
    (r"\b(tests) when (?:writing|adding) new code\b|\b(tests) for (?:all )?new code\b", r"\1\2 for new behavior"),
    (
        rf"{_START}(frontend|backend|web|server|client) changes: (?:run|ensure) ({SPAN})(?: passes)?",
        r"after editing \1 code, run \2",
    ),
    (rf"^(before [^:]+): [a-z ]{{1,12}}: (?={SPAN})", r"\1, run "),
    (
        rf"{_START}(?!use |prefer )([\w ]+) over (inline styles|class components|default exports)\b",
        r"prefer \1 over \2",
    ),
    (rf"\(only {SPAN} in [\w ]+\)", ""),
    (r"\bmark (?:your |all )?(?:prs|pull requests) as drafts?\b", "always create prs as draft"),
    (r"^(.*\balias.*)\. exception: (?:use )?relative imports (?:with)?in the same (?:directory|folder):?$", r"\1"),
    (r"^(?:\w+ )?migrations are (?:append-only|immutable)\b[^.;]*", "never edit existing migrations"),
    (r"\b(?:an? )?(?:github )?issues? or (?=(?:a )?pull request|prs?\b)", "a "),
    (
        r"\b(?:when|if) (?:the|a|your) change is (?:user-(?:facing|visible)|visible to (?:the )?(?:end[ -])?users?)",
        "for user-facing changes",
    ),
    (
        rf"^(?:these|the following) files are [\w -]*generated and {_MUST_NOT} be [\w -]*edited[\w ]*: ({SPAN})",
        r"never edit the file \1 by hand",
    ),
    (r"\b(?:default|stick) to using\b", "use"),
    (rf"(?<=use )({SPAN} instead of) node(?:\.js)?(?: \(.*\))?", r"\1 node"),
    (rf"\b(?:ensure|make sure) ({SPAN}) is used\b|\bit is recommended to use ({SPAN})", r"use \1\2"),
    (rf"(\b(?:before|after) [a-z ]+?)(?:,| —| -) not just {SPAN}", r"\1"),
    (rf"\bnot just (?={SPAN})", "not "),
    (
        r"^(?:before [^,]+, )?(?:verify|ensure|make sure|check)(?: that)? you(?:'re| are) on (a feature branch)\b.*",
        r"work on \1",
    ),
    (r"\bany ?time you (?:need to )?|\bwhenever you need to ", "when you "),
    (r"\bwhen (?:generating|writing) (?:or reviewing )?code(?: anywhere)?(?: in this repo)?, (?=always read)", ""),
    (r"\bif (?:the|your) (?:diff|change|pr|work) (?:touches|modifies|changes)\b", "if you touch"),
    (rf"^({SPAN}(?: and {SPAN})*) (?=if you touch)", r"run \1 "),
    (
        rf"{_START}(?:for )?(?:\w+ )?(?:changes|edits) (?:under|in|to) ({SPAN}(?:(?:,| or| and) {SPAN})*)[:,] (?=run )",
        r"after editing \1, ",
    ),
    (r"^for (\w+)-only (?:edits|changes), (?=run )", r"after editing \1 files, "),
    (rf"^(?:after code changes, )?([a-z ]{{2,24}}) changes (?:→|->) (?:run )?(?={SPAN})", r"after editing \1, run "),
    (r"\bbefore using \w+ or finishing\b", "before finishing"),
    (r"\bbefore making any changes or (?=submit|open|commit)", "before "),
    (rf"^run \w+: (?={SPAN} before)", "run "),
    (rf"^(?:format|lint) code: (?={SPAN} before)", "run "),
    (
        r"\bif you (?:create or |add or )?(?:modify|change|edit) a test(?: file)?, (?:you must )?run (?:it|that test)"
        r"[^.;]*",
        "after editing tests, run the tests",
    ),
    (r"^before (?:committing|submitting)[\w ]*, (?:verify |ensure )?(?=new code has|no (?!hardcoded))", ""),
    (rf"{_START}(production|library) code (?:does not|must not|never) panics?\b", r"no panics in \1 code"),
    (
        rf"use ({SPAN}|const) by default(?:[,;] (?:use )?| and )(?:{SPAN}|let) only (?:when|if) [\w ]*reassign[\w ]*",
        r"use \1 instead of let",
    ),
    (r"\bwhen (?:the|a) type is (?:genuinely |truly )?unknown|\bwhen working with types$", ""),
    (r"\b(?:avoid|do not|don't) doing\b", "avoid"),
    (
        r"\b(emojis?|em[ -]?dash(?:es)?)(?: \(\W+\))? in (?=code\b|(?![^.;]*commit))(?=[a-z ]+(?:,| or| and))"
        r"(?:[a-z ,]*?(?:,| or| and) )??(code|docs|documentation)(?:(?:,| or| and) [a-z ,]+)?(?=$|[.;])",
        r"\1 in \2",
    ),
    (r"^before (?:marking [\w ]+|committing|finishing), (?=functions|files|no )", ""),
    (r"^to import [a-z]+, (?:you should )?", ""),
    (r"\b(?:write|define) (?:all )?components as (?=function)", "use "),
    (
        r"\bwhen you(?:'ve| have)? (?:finish|complete)(?:e?d)? (?:a|the|your) (?:task|change|work)\b"
        r"|\bbefore delivery\b",
        "before finishing",
    ),
    (r"\b(?:don't|do not|never) spell\b", "never use"),
    (r"^(remove debug logging), and .*", r"never leave debug logging"),
    (rf"\ball work happens on ({SPAN})", r"name branches \1"),
    (r"\bfor (?:the )?(?:changed|touched) (?:behaviou?r|files|code)(?=$|\.)", "after editing"),
    (r"^keep ((?:lint|typecheck|tests|the build)(?:(?:/| and )\w+)*) (?:clean|green)\b", r"\1 must pass"),
    (r"\(if code changed\)", "after editing code"),
    (r"\b(?:if|when) you(?:'re| are) fixing\b", "when fixing"),
    (rf"\bmust be formatted with ({SPAN}) and pass ({SPAN})", r"must pass \1 and \2"),
    (rf"^code must compile (?:without|with no) warnings \(({SPAN})\)", r"code must pass \1"),
    (r"\bin-line\b", "inline"),
    (r"\bis semi-?colon-free\b", "has no semicolons"),
    (r"^semi-?colons: (?:always )?required", "use semicolons"),
    (r"\b(?:max(?:imum)? )(\d) indent(?:ation)? levels\b:?", r"max \1 nesting levels;"),
    (r"(?<=lines) with (?:meaningful|descriptive|clear) names", ""),
    (r"\blimit file sizes? to\b", "keep files under"),
    (r"\b(\d+ lines) is the (?:ceiling|limit|maximum) for (?:any|a|every) (file|function)\b", r"keep \2s under \1"),
    (rf"\bwhen writing (?:new )?({LANGUAGE} code)(?=$|\.)", r"in \1"),
    # An agent's own work always meets these conditions.
    (
        r" when (?:claude|an? (?:ai|agent)) (?:writes|makes|creates) the commit"
        r"|\bfor commits (?:authored|written|made) (?:using|with) (?:generative )?ai(?: tool\w*| assistance)?, ",
        "",
    ),
    (r"\bnever mock anything\b", "never use mocks"),
    (rf"(?<={SPAN})-based (?:waits|delays|sleeps)\b", ""),
    (rf"\bbarrel {SPAN} files|(?:{SPAN} )?(?:re-export )?\bbarrels\b", "barrel files"),
    (
        r"^indent (?:your |all |the )?(?:code|blocks|code blocks) (?:with|using|by) (\w+ spaces)",
        r"use \1 for indentation",
    ),
    (r"\btabs for (?:all )?(?:code )?formatting and indentation", "tabs for indentation"),
    (r"\b(single|double)[ -]quotes? \(?['\"]\)? for\b", r"\1 quotes for"),
    (
        r"\b(?:never|do not|don't) (?:create|write) (?:a )?files? (?:>|over|longer than) ?(\d+ lines)",
        r"keep files under \1",
    ),
    (r"\bauto-?format\b(?= with)", "format"),
    (rf"(?<={SPAN}), (?:(?:do |call )?({SPAN}) instead|call ({SPAN}))(?=$|[.;])", r"; use \1\2"),
    (r"(?<=[.;] )except: ", "exception: "),
    (r"(?:(?<=, )except:(?! (?:pass|or|and)\b)|\bexcept:(?= (?:in|inside|under|for|when|if)\b))(?= )", "except"),
    (r"(?<=files )(?:directly )?(in|at|to) (?=(?:project |repo )?root\b)", r"\1 the "),
    (r"^all (?:new )?code (?:must|should) be (?:written )?in typescript\b", "use typescript for all new code"),
    (rf"^(?=mirror (?:the )?{SPAN} (?:structure|layout) )", "tests "),
    (
        r"(?<=\d lines) by (?:extracting|splitting|breaking)"
        r"(?:(?![ ,(]*(?:\([^()]*)?\b(?:unless|except|excluding|exempt|whe\w+|if|but)\b)[^.;])*",
        "",
    ),
    (r"^lines (?:must|should) fit (?:(?:with)?in |<= ?)(?=\d)", "lines are at most "),
    (r"^(?:trim|strip|remove) (?:all )?(?=trailing whitespace\.?$)", "no "),
    (r"^wrap code and comments at\b", "wrap lines at"),
    (r"^(?:all )?(?:code )?comments: english\.?$", "write comments in english"),
    (r"^keep (public (?:apis?|functions)) typed\b", r"\1 must have type hints"),
    (rf"^(?:always )?(?:start|begin) by reading ({SPAN})", r"read \1 before starting"),
    (r"\bxml comments\b", "xml docs"),
    (r"\b(must|should) (?:stay|remain) (?=pinned)", r"\1 be "),
    (r"\b(?:add|include|write) comments (?:for|on|to) (?=(?:all |every )?exported\b)", "document "),
    (
        rf"^([a-z' ]*)\b(?:use|add) (?:an? |the )?({SPAN}) prefix (?:in|for|on) branch(?:es| names)\b",
        r"\1prefix branch names with \2",
    ),
    (rf"{_START}(f-strings) over ", r"prefer \1 over "),
    (r"\bdon't sign (?:the |your )?commits (?:from|as) claude\b", "never add claude as co-author in commit messages"),
    (
        r"\b(?:after|once) (?:they are|they're|it is|being|they(?:'ve| have) been) (?:merged|applied|committed"
        r"|deployed)"
        rf"(?: to (?:{SPAN}|main))?",
        "",
    ),
    (rf"\b(?:make sure|ensure) you(?:'re| are) on an? ({SPAN}) branch", r"name branches \1"),
    (rf"(?<=name branches )({SPAN}),? (?:where|with) [^.;]*", r"\1"),
    (r"\bas you (?:make changes|go)\b", "with every change"),
    (r"\bas (?:a |the )?co-?authors?\b(?! in commit)", "as co-author in commit messages"),
    (r"\b(function|method|class)(?:'s|s')", r"\1"),
)


def reworded(words: str) -> str:
    for pattern, plain in _REWORDINGS:
        words = rx(pattern).sub(plain, words)
    return words

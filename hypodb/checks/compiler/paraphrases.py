"""Conversational grammar made plain: run-on reasons, questions, passives and pronouns.

This is tried only on a short rule that has no check as it stands, since each step can lose a shade of meaning.
"""

from hypodb.checks.compiler import links
from hypodb.checks.compiler.text import SPAN, Text, has, rx

_LONGEST = 36
_START = r"(?:^|(?<=\. ))"
_SUBJECT = r"((?:(?!\b(?:if|when|whenever|that|which|where|while|for)\b)[^.;:,]){1,70}?)"
_THINGS = rf"{SPAN}(?:(?:,| and| or|, and|, or| ?/) ?{SPAN})*"
_MUST = r"(?:must|should|shall|ha(?:s|ve) to|needs? to|(?:is|are) to)(?: always| also)?"
_MUST_NOT = r"(?:(?:must|should|may|shall|can) ?(?:not|never)|mustn't|shouldn't|(?:is|are) (?:not|never) to)"
_FINITE = r"(?:is|are|has|have|takes|does|will|breaks|handles|owns|bumps|runs|costs|must|get)"
_OPENS_A_CONDITION = r"(?!(?:if|when|whenever|while|for|in|on|before|after|during|once|unless|to|each time)\b)"
_UNCONDITIONAL = rf"{_OPENS_A_CONDITION}(?![^.:]*\b(?:if|when|once|while)\b)[^.:]*"
_AGAINST = r"(?:,? (?:and |but )?(?:not|never)| instead of| rather than| in place of| over)"

_SENTENCES = (
    (r"(?<![\w-])(?:please,? |both |leftover |each and )|,? (?:please|period)(?=$|[.,;])|\bever\.", ""),
    (r"^(?:stop: |\[\w+\] )| (?:here|afterwards?)\b(?= in place| \(|$|[.,;])| \(not [a-z ]+\)", ""),
    (r"\b(?:i'd|we) ask you (never|not) to\b", "never"),
    (r"\b(?:get into|make) (?:the|a) habit of running\b|\byou (?:have|need) to run\b", "run"),
    (r"\b(we|you)'re\b", r"\1 are"),
    (r"\bit's\b", "it is"),
    (r"^so [^,]+, ", ""),
    (rf", so must ({SPAN})", r", update \1"),
    (r", (?:so (?!that\b)|which is why )", ". "),
    (
        rf", as (?!(?:well|needed|long|soon|in|part)\b)[^.]*|(?<={SPAN}), or (?:[a-z]+ ){{1,4}}(?:breaks?|go|fails?"
        r"|will)\b[a-z ]*",
        "",
    ),
    (r"\b(is|are)n't\b", r"\1 not"),
    (rf"{_START}({_OPENS_A_CONDITION}[^.,]+), (?=(?:it|they|that|this|there|we|i|people|nobody|you)\b)", r"\1. "),
    (
        rf"{_START}({_OPENS_A_CONDITION}[^.,]+), {_OPENS_A_CONDITION}(?=(?:an? |the "
        rf"|our )?(?:[a-z]+ ){{1,3}}{_FINITE} [a-z])",
        r"\1. ",
    ),
    (
        rf"{_START}({_UNCONDITIONAL}\b(?:{_FINITE}|gets|as frozen|as immutable|out of)\b[^.:]*): (?=[a-z]{{2}}"
        rf"|{SPAN} must)",
        r"\1. ",
    ),
    (rf"{_START}((?:never|do not|don't) [a-z]+ {SPAN}): (?=[a-z ]+ {_FINITE} )", r"\1. "),
    (rf"{_START}(?:did you )?(?:edit|modif|touch|chang)[a-z]* ({SPAN})\? (?:then )?", r"after editing \1, "),
    (rf"(after editing {SPAN}, )({SPAN})(?: must be run| has to be run)?(?=$|\.)", r"\1run \2"),
    (rf": (?={SPAN} must )", ". "),
    (r"\bwhen you are done editing\b", "after editing"),
    (
        rf"{_START}(?:about|ready) to (commit|push)\? |\bwhen you are (?:ready|about) to (commit|push), ",
        r"before \1\2, ",
    ),
    (rf"{_START}(?:working|editing)(?: [a-z]+)? (?:in|on|under) ({SPAN})\? ", r"before editing \1, "),
    (rf"{_START}(?:checklist )?(before (?:\w+ ){{0,2}}(?:commit|push)\w*)(?::| -| —) (?={SPAN})", r"\1, run "),
    (rf"{_START}pre-(commit|push): (?:run )?(?={_THINGS}\.?$)", r"before \1, run "),
    (r"(\bbefore [^.]*), (?:first )?((?:run|read) [^.]*?)(?: first)?(?=$|\.)", r"\1, \2"),
    (rf"{_START}first step(?:, always)?: ", ""),
    (r"\bbefore you (?:commit|push) anything\b", "before committing"),
    (r"\bbefore you write any code\b", "before starting"),
    (r"\bafter your last edit and (?=before)", ""),
)
"""One order to a sentence, with its moment beside it."""

_ORDERS = (
    (rf"{_START}(?:[a-z-]+ ){{1,2}}\(({_THINGS})\) (?=[a-z])", r"\1 "),
    (rf"{_START}(?:under no circumstances|at no point) (?:should|may|must) ({_THINGS}) be\b", r"\1 must not be"),
    (rf"(?:{_START}|(?<=[:;] ))no ([^.]{{1,50}}) (?:may|should|can|(?:is|are) to) be\b", r"\1 must not be"),
    (rf"{_START}nothing (?:in|under) ({SPAN}) (?:may|should|can) import\b", r"\1 must not import"),
    (
        rf"{_START}(?:(?:files|anything|everything|translations) (?:ending )?\w+ )?({SPAN}) [^.]* and "
        rf"(?:{_MUST_NOT} be|(?:is|are) never) ",
        r"\1 must not be ",
    ),
    (
        rf"{_START}(?:the )?(?:[a-z]+ ){{1,2}}(?:in|under) ({SPAN}) (?:{_MUST_NOT} be|are never) (edited|modified"
        r"|altered|changed)",
        r"never edit \1",
    ),
    (rf"{_START}leave ({SPAN}) to the [a-z -]+(?=\. never run it)", r"\1 is theirs"),
    (
        rf"({SPAN}) (?:has replaced|replaces) ({_THINGS})[a-z ]*[.;] (?:do not|don't|never) (?:run"
        r"|use) (?:the latter|either of them|them)",
        r"use \1 instead of \2",
    ),
    (
        rf"\b(?:do not|don't|never) (?:edit|change|modify) ({SPAN}) unless you also update ({SPAN})",
        r"update \2 whenever you change \1",
    ),
    (rf"{_START}work in ({SPAN}) starts with reading ({SPAN})", r"read \2 before editing \1"),
    (rf"{_START}every (commit|push) needs an? ({SPAN}) run first", r"run \2 before \1"),
    (rf"{_START}(?:[a-z]+: )?edit ({SPAN}), then run ({SPAN})", r"run \2 after editing \1"),
    (
        rf"{_START}(?:[a-z]+ )?in ({SPAN}) (?:{_MUST}) be (?:checked|validated) with ({SPAN}) after every change",
        r"run \2 after editing \1",
    ),
    (rf"\bfollow (?:every|each|any) (?:edit|change) (?:of|to) ({SPAN}) with ({SPAN})", r"run \2 after editing \1"),
    (rf"\bfirst read ({SPAN}),? and only then (?:edit|change) ({SPAN})", r"read \1 before editing \2"),
    (rf"({_THINGS}) (?:is|are) no longer used\b[a-z ]*", r"never use \1"),
    (r"\b(?:is|are) rejected in review\b", "is forbidden"),
    (rf"{_START}nothing is (?:ever )?(committ|push)ed\b", r"no \1ing"),
    (rf"({SPAN}) is protected[:.;] no direct (commits|pushes)", r"no \2 to \1"),
    (r"\b(?:keep|stick) to an? (\d+)-column limit", r"keep lines under \1 columns"),
    (r",? with no body\b|, though not in [^.]*| as dependencies\b", ""),
    (rf"\b(?:never|do not|don't) create (?:new )?markdown files outside ({SPAN})", r"put all docs in \1"),
    (rf"{_START}files (?:in|under) ({SPAN}) must have (\S+) names", r"name files in \1 in \2"),
    (r"\bmake no (?:edits|changes)\b", "never edit"),
    (r"\bfile ?names (?:must not contain|contain no) spaces", "never use spaces in file names"),
    (rf"\bno new entries in ({SPAN})", r"never add dependencies to \1"),
    (rf"(keep {SPAN} (?:and {SPAN} in sync|in sync with {SPAN})):.*", r"\1"),
    (r"\bwithin an? (\d+)-character line (?:width|length|limit)", r"lines under \1 characters"),
    (rf"{_START}({_THINGS}) (?:is|are) (?:banned|forbidden|not allowed)(?=$|\.)", r"never use \1"),
    (rf"{_START}it is (?:not allowed|not permitted|forbidden) to\b", "never"),
    (rf"{_START}(?:leave|make|add|write) no\b", "no"),
    (rf"{_START}(\w+ (?:code|files|sources)) {_MUST_NOT} (?:use|contain) ([^.]+)", r"never use \2 in \1"),
    (rf"{_START}leave ([^.]+) out of (commits|commit messages)", r"never add \1 to commit messages"),
    (rf"{_START}remove ({_THINGS}); never add them to\b", r"never use \1 in"),
    (rf"\bno (push|commit)\w*ing without an? ({SPAN}) run", r"run \2 before \1"),
    (rf"{_START}(?:lint|test|format|build) (before [a-z ]+) \(({SPAN})\)", r"run \2 \1"),
    (rf"\bupdate ({SPAN} and {SPAN}) together\b.*", r"keep \1 in sync"),
    (r"\b(?:zero|no) dependencies\. never add (?:one|any)", "dependencies. never add dependencies"),
    (r"\bbreak any (\w+ )?line that (?:goes|runs) (?:past|over)", r"keep \1lines under"),
    (r"\b(?:begin|start) every (?:new )?(?:python )?module with a docstring", "every module needs a docstring"),
    (rf"{_START}((?:\w+ )scripts must (?:include|contain))", r"all \1"),
    (r"\bcommits whose subject starts with (\S)", r"\1 commits"),
    (r"\b(never|not|don't) patch\b", r"\1 edit"),
    (r"\btest modules(?: in \S)? (?=must be named)", "test files "),
    (rf"\buse (\S+) names for files (?:in|under) ({SPAN})", r"name files in \2 in \1"),
    (rf"\b(?:through|via) ({SPAN}), never (?:as )?bare ({SPAN})", r"via \1, not \2"),
    (rf"\b(?:an?|the) (?:workflow|doc)s? (?=in {SPAN})", "files "),
    (r"\bend up in (?:a commit|git|the repo\w*)", "be committed"),
    (r"\bmust (?:stay|remain) (?:untouched|unchanged|as (?:it is|they are))", "must not be edited"),
    (rf"{_START}(?:off[- ]limits(?: for edits)?|read-only|do not touch): (?={SPAN})", "never edit "),
    (rf"{_START}(?:things|commands) (?:you must never|never to|not to) run: ", "never run "),
    (rf"{_START}anti-pattern \(do not use\): ", "never use "),
    (rf"{_START}(?:we (?:don't|do not) (?:do|use)|nobody uses) ", "never use "),
    (rf"{_START}nobody (commit|push)e?s\b", r"never \1"),
    (rf"{_START}({SPAN}) is something we never use\b", r"never use \1"),
    (rf"{_START}{_SUBJECT} (?:must|should) be free of ({_THINGS})", r"never use \2 in \1"),
    (r"\b(?:has|have) no place\b", "is forbidden"),
    (
        r"(?:\bno (commit|push) [a-z ]*until|\b(commit|push)\w*ing without(?: first)? running) (\S)(?: has been run"
        r"| is \w+ acceptable)",
        r"run \3 before \1\2",
    ),
    (rf"{_START}no edits to ({SPAN}) without (?:having read|reading) ({SPAN})", r"read \2 before editing \1"),
    (rf"\breview ({SPAN})(?= before)", r"run \1"),
    (r"\b(?:without annotating) [a-z ]+", "without type hints"),
    (rf"{_START}no ({SPAN}) without an? ", r"every \1 needs a "),
    (r"\ba module docstring is (?:expected|required) .*(?:every|each|all) .*", "every module needs a docstring"),
    (rf"{_START}((?:\w+ )?(?:scripts|files)): every new one\b", r"all new \1"),
    (rf"{_START}\w+ files (?:get|take) (?=the {SPAN} extension)", "use "),
    (r"\bnewly created\b", "new"),
    (rf"\b(?:must|has to) carry an? ({SPAN}) header", r"must contain \1"),
    (r"\b(?:never|do not|don't) add anything to the dependencies\b.*", "never add dependencies"),
    (r"\badding a dependency is forbidden", "never add dependencies"),
    (rf"({SPAN} and {SPAN}) are kept in sync\b.*", r"keep \1 in sync"),
    (
        rf"{_START}mirror (?:every|any|each) (?:edit|change) (?:of|to) ({SPAN}) in ({SPAN})",
        r"update \2 whenever you change \1",
    ),
    (rf"({SPAN})([^.]*\. update) it(?= when)", r"\1\2 \1"),
    (rf"{_START}({SPAN}) is deprecated(?: -|[.:;,]) use [a-z ]+(?=$|\.)", r"never use \1"),
    (rf"{_START}({SPAN}) [a-z' ]+\. (?:use|write|call) ({SPAN}) (?:instead|in its place)", r"use \2 instead of \1"),
    (rf"{_START}there is no ({SPAN}) [a-z ]+ - (?:always )?(?:use|call) ({SPAN}) instead", r"use \2 instead of \1"),
    (rf"{_START}the (?:test runner|package manager|formatter|linter) is (?={SPAN}, not)", "use "),
    (rf"{_START}(?:in [a-z]+ (?:code|scripts) |for downloads )(?=(?:always )?(?:call|pick|use) )", ""),
    (rf"{_START}({SPAN}) is (?:run by [\w ]+ and never by you|for humans only)", r"never run \1"),
    (rf"{_START}{_SUBJECT} {_MUST} be (?:run|executed)\b", r"run \1"),
    (rf"{_START}((?:before|after) [^,]+), {_SUBJECT} {_MUST} be run\b", r"\1, run \2"),
    (rf"{_START}({_THINGS}) (?:{_MUST} be|is|are) used\b", r"use \1"),
    (rf"{_START}{_SUBJECT} {_MUST_NOT} (?:appear|be left|be written|remain)\b", r"never use \1"),
    (r"\b(?:is|are) (?:not|never) (?:acceptable|accepted|an option|tolerated|welcome)\b", "is forbidden"),
    (r"\b(?:is|are) to be\b|\bha(?:s|ve) to be\b", "must be"),
    (r"\b(?:steer clear of|keep away from|we never use)\b", "never use"),
    (rf"\bkeep ({_THINGS}) out of (?={SPAN})", r"never use \1 in "),
    (rf"\bkeep out of ({SPAN})|({SPAN}) is for reading only", r"never edit \1\2"),
    (rf"(?:the )?({SPAN})(?: folder| directory)? is closed to new files.*", r"never create files in \1"),
    (
        rf"\b(never|not|don't) (?:start|launch|open|invoke)(?: (?:the|an?) [a-z ]+ \(({SPAN})\)|(?= {SPAN}))",
        r"\1 run \2",
    ),
    (rf"\b(?:never|do not|don't) (?:give|pass) ({SPAN}) (?:the )?({SPAN})", r"never run \1 with \2"),
    (rf"{_START}running ({SPAN} with {SPAN}) is (?:not allowed|forbidden)", r"never run \1"),
    (rf"{_START}({SPAN}) is deprecated[.:;,] use ({_THINGS})(?: instead)?", r"use \2 instead of \1"),
    (rf"{_START}edit {SPAN}, never (?:the )?(?:[a-z]+ ){{0,2}}(?:in |under )?({SPAN})", r"never edit \1"),
    (r"\b(?:do not|don't|never) (commit|push) unless you have run ", r"never \1 without running "),
    (r"\b(?:do not|don't|never) let (lines[^.]*?) (?:run|go|grow) (?:past|over|beyond)\b", r"keep \1 under"),
    (rf"{_START}lines longer than (\d+ char\w*) (?:is forbidden|are not allowed)", r"keep lines under \1"),
    (rf"{_START}(\w+) lines may be up to (\d+ \w+).*", r"keep \1 lines under \2"),
    (rf"{_START}(?:column|line length) limit(?: for (\w+ files))?: (\d+)", r"lines in \1 are at most \2 columns"),
    (
        rf"{_START}([\w+#]+ (?:sources|files|code)) (?:is|are) held to an? (\d+)-column limit",
        r"lines in \1 are at most \2 columns",
    ),
    (r"\bstick to (?=a maximum)", "keep "),
    (r"\b(?:is|are) (?:hard-)?wrapped at\b|\b(?:is|are) capped at\b", "lines are at most"),
    (rf"{_START}break (?=(?:\w+ )?lines at)", "wrap "),
    (r"\b(?:make|create) (?:yourself )?(an? \w+ branch) rather than .*", r"create \1"),
    (r"\bcommits go on (an? \w+ branch)", r"create \1"),
    (rf"{_START}branches must be (?:called|named)\b", "name branches"),
    (r"\bhave a (?:read of|look at)\b|\bgo through(?= \S before)", "read"),
)
"""Each order with its verb in front."""

_CHOICES = (
    (
        rf"{_START}(?:[a-z ]+: )?(?:for [a-z]+ )?(?:(?:always|it is|pick|choose|call|write|set|use"
        r"|go through(?: the wrapper:?)?"
        r"|(?:compile|build|run|install|download|compare|mock|render images|make http \w+) with|[a-z ]+ (?:are"
        r"|is) (?:written|spelled"
        r"|spelt|loaded|done)(?: with)?"
        rf") )*({_THINGS})( in \S+ code)?{_AGAINST} (?:calling |using |(?:the|a) (?:system(?:-wide)?"
        rf"|legacy|raw|old) )?({_THINGS})"
        r"(?: binary| tag)?(?:,(?= in ))?",
        r"use \1 instead of \3\2",
    ),
    (r" for (?:everything|tasks)(?=$|[.,])", ""),
)
_PRONOUN = (
    r"\b((?:never|do not|don't|must not|no)(?: \w+){1,4}?(?: to| on| in)?) (it|them|one|there|that branch|in there)"
    r"(?=$|[.,;]| yourself| by hand| manually| directly)"
)


def paraphrased(text: Text) -> Text | None:
    if len(text.words.split()) > _LONGEST:
        return None
    words = text.words
    # The sentence before may name what is not to be edited.
    words = rx(r"(?<=\. )manual edits are (?:forbidden|not allowed)").sub("no manual edits there", words)
    for pattern, plain in (*_SENTENCES, *_ORDERS, *_CHOICES):
        words = rx(pattern).sub(plain, words)
    words = links.plain_link(text._replace(words=words)) or _with_its_object(words)
    return text._replace(words=words) if words != text.words else None


def _with_its_object(words: str) -> str:
    """In "CI writes `a`, so never edit it", the pronoun can mean only the one thing that was named."""
    found = rx(_PRONOUN).search(words)
    before = words[: found.start()] if found else ""
    named = rx(_THINGS).findall(before)
    # In "the tokens in `a`", the pronoun may stand for the tokens.
    part_of_it = has(rf"\b(?<!anything )(?<!everything )(?:in|of|inside|from|under) (?:the )?{SPAN}", before)
    if not found or len(named) != 1 or has(r"\b(?:if|when|while)\b", before):
        return words
    if part_of_it and "there" not in found[2]:
        return words
    order = rx(r"\bmake changes$").sub("edit", found[1].replace("no manual edits", "never hand-edit"))
    order = rx(r"\bstart$").sub("run", order)
    suffix = " branch" * ("branch" in found[2])
    return f"{before}{order} {named[0]}{suffix}{words[found.end() :]}"

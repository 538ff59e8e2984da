"""Customs that many projects ask for in nearly the same words, and whose meaning no purpose after them narrows."""

from dataclasses import replace

from hypodb.checks.compiler import lexicon
from hypodb.checks.compiler.clauses import Clause
from hypodb.checks.compiler.text import cut, has, rx
from hypodb.checks.kinds import AddedLines, Check, Code, Command, PairedPaths, ProtectedPath

_TESTS = ("<tests>",)
_NEW_PROSE = ProtectedPath(action="create", paths=("*.md",), except_paths=("<changelog>",))
_STAGE_BY_NAME = Command(forbid=("git add -A", "git add ."))
_UNPINNED = Code(forbid=("<unpinned-action>",), paths=(".github/",))
_EXACT_VERSIONS = Code(forbid=("<version-range>",), paths=("package.json",))
_HANDLE_ERRORS = Code(forbid=("<discarded-error>",), paths=("<source>",), unless_commented=True)
_TESTS_COME_TOO = PairedPaths(requires=_TESTS, changes=("feature", "fix"))


def _no(*code: str, prefer: str = "", paths: tuple[str, ...] = (), languages: tuple[str, ...] = ()) -> Code:
    return Code(forbid=code, prefer=(prefer,) if prefer else (), paths=paths, languages=languages)


_WANTED: dict[str, Check] = {
    r"(?:parameteri[sz]ed|prepared) (?:sql )?(?:queries|statements|sql)|parameteri[sz]e (?:all )?(?:sql )?queries"
    r"|(?:all )?(?:sql|database) queries (?:must |should )?(?:be |are |use )parameteri[sz]ed": _no("<formatted-sql>"),
    r"template (?:literals|strings) (?:for|instead of|over) (?:string )?(?:concatenation|interpolation)": _no(
        "<string-concatenation>"
    ),
    r"(?:wrap (?:(?:all )?errors )?(?:with|using|via) (?:context (?:with |using |via |: )?)?"
    r"|(?:error )?wrapping with )?(?:%w|fmt\.errorf\(.*%w.*\))|fmt\.errorf with %w": _no("<unwrapped-error>"),
    r"(?:chain (?:exceptions |errors )?(?:with|using|via) |preserve [\w ]+ with )?raise (?:\S+ )?from \w+"
    r"|exception chaining|chain exceptions": _no("<unchained-raise>"),
    r"(?:check|handle) (?:all |every )?(?:returned errors|error returns?(?: values)?)": _HANDLE_ERRORS,
    r"(?:check (?:errors )?with )?errors\.is(?:\(.*?\))?(?:(?: and | or |/| / )errors\.as(?:\(\))?)?": AddedLines(
        forbid_pattern=r"\berr [!=]= (?:\w+\.)?Err[A-Z]",
        prefer_pattern=r"\berrors\.Is\(",
        look_in="code",
        languages=("go",),
    ),
    r"(?:tests use )?(?:github\.com/stretchr/)?testify(?:/\w+)?(?:(?: |/| and )(?:assert|require))*(?: assertions)?": (
        AddedLines(
            forbid_pattern=lexicon.NO_COMMENT_BEFORE + r'\bt\.(?:Error|Fatal)f\(".*\b(?:got|want|expected)\b',
            prefer_pattern=r"\b(?:assert|require)\.[A-Z]\w*\(t\b",
            paths=("*_test.go",),
        )
    ),
    r"(?:the )?(?:pytest-mock(?: library| plugin)?(?: via the mocker fixture)?|mocker fixture(?: from pytest-mock)?)": (
        _no("@patch", "with patch(", "mock.patch", prefer="mocker.patch", paths=_TESTS, languages=("python",))
    ),
    r"(?:loguru(?:\.logger)?|structlog)": Code(
        forbid=("logging.getLogger",), except_paths=("*log*", "<tests>", "migrations/", "alembic/")
    ),
    r"svelte 5 runes|runes(?: mode| syntax)?": AddedLines(
        forbid_pattern=r"^\s*(?:export let \w|\$: )", prefer_pattern=r"\$(?:props|state|derived)\(", paths=("*.svelte",)
    ),
    r"throw (?:proper )?error (?:objects|instances)": _no("<thrown-string>"),
    r"(?:pass|accept|take)? ?(?:ctx )?context(?:\.context)? (?:as|is|(?:must|should) be) (?:always )?(?:the )?first "
    r"(?:param(?:eter)?|arg(?:ument)?)": _no("<late-context>"),
    r"(?:timezone|tz)-aware (?:utc )?(?:datetimes?|timestamps)(?: objects)?": _no("<naive-datetime>"),
    r"(?:curly )?braces for (?:all )?(?:if|control|conditional)[\w /-]*": _no("<braceless-if>"),
    r"pin (?:all |every )?(?:third-party )?(?:github )?(?:actions|uses:) (?:to|by|with) (?:an? )?(?:full\S* )?"
    r"(?:commit )?(?:sha|hash)\w*|(?:github )?actions(?: steps)? (?:must be|should be|are) (?:sha-pinned|pinned to "
    r"(?:an? )?(?:full\S* )?(?:commit )?(?:sha|hash)\w*)|pin (?:github )?action shas": _UNPINNED,
    r"(?:enable |keep )?(?:strict typescript|typescript(?: in| with)? strict mode)(?: mode| configuration| settings)?"
    r"(?: \( .* \))?(?: and [\w ]+)?": AddedLines(
        forbid_pattern=r'"strict":\s*false',
        prefer_pattern=r'"strict":\s*true',
        paths=("tsconfig*.json",),
        except_paths=("tsconfig.test.json", "tsconfig.spec.json", "<tests>"),
    ),
    r"(?:next\.js |the )?(?:<image ?/?>|next/image)(?: component)?": _no("<img", languages=lexicon.SCRIPTS),
    r"(?:pass [\w ]+ as |use )?(?:lazy )?%s?(?:-style)? (?:positional |lazy )?(?:args|arguments|formatting"
    r"|placeholders)"
    r"(?=,? not f-string| (?:in|for) log)": _no("<f-string-in-log>"),
    r"(?:write|add|include) (?:an? )?(?:// ?)?safety:? comments?(?: following [\w ]+?)? (?:for|to|on|when writing) "
    r"(?:all |every |each )?unsafe(?: code| blocks?)?|(?:all |every |each )?unsafe (?:code|blocks?) (?:must have|needs?"
    r"|requires?) (?:an? )?(?:// ?)?safety:? comments?(?: above it)?": replace(
        _no("unsafe", languages=("rust",)), unless_commented=True
    ),
    r"(?:pin |keep )?(?:exact|fixed|pinned) (?:dependency |package )?versions|pin (?:all )?(?:dependencies"
    r"|packages) to "
    r"(?:exact|specific) versions"
    r"|(?:all )?(?:package|dependency) versions (?:must|should) be (?:exact|pinned)": _EXACT_VERSIONS,
    r"t\.tempdir(?:\(\))?": _no("os.MkdirTemp", "ioutil.TempDir", prefer="t.TempDir", paths=_TESTS),
    r"(?:(?:call|invoke|add) )?t\.parallel\(\) (?:in|at the start of) (?:all |each |every )?tests?(?: functions?"
    r"| cases)?(?: and subtests?)?": Code(require=("<parallel-tests>",)),
    r"(?:every|each|all) #\[ignore\](?: attributes?)? must (?:carry|have|include) a reason(?: string)?": AddedLines(
        forbid_pattern=r"#\[ignore\]", prefer_pattern=r"#\[ignore ?=", look_in="code", languages=("rust",)
    ),
    r"check errors explicitly": replace(_HANDLE_ERRORS, languages=("go",)),
    r"t\.setenv(?:\(\))?": _no("os.Setenv", prefer="t.Setenv", paths=_TESTS),
    r"(?:the )?tmp_path(?: fixture)?": _no("tempfile.mkdtemp", "tempfile.TemporaryDirectory", paths=_TESTS),
    r"(?:structured logging (?:with|via|using) )?(?:log/)?slog": _no("log.Printf", "log.Println", languages=("go",)),
    r"pydantic v2": _no(".parse_obj()", "@validator", "@root_validator", languages=("python",)),
    r"(?:vue 3 |the )?(?:composition api(?: with <script setup.*>)?|<script setup.*>(?: syntax)?)": AddedLines(
        forbid_pattern=r"^\s+(?:data\(\) \{|methods: \{|computed: \{)", prefer_pattern="<script setup", paths=("*.vue",)
    ),
    r"(?:every|each|all) (?:<img ?/?>|images?)(?: tags?| elements?)? (?:needs?|requires?|(?:must|should) have) "
    r"(?:an? )?alt(?: attributes?| text)?": AddedLines(
        forbid_pattern=r'^\s*<img(?: +(?!:?alt=|v-bind)[\w:-]+=(?:"[^"]*"|\{[\w.]+\}))+ */?>',
        prefer_pattern=r"<img\s[^<>]*\balt\b",
        paths=("*.{html,jsx,tsx,vue,svelte}",),
        except_paths=_TESTS,
    ),
    r"(?:all |every )?todos?(?: comments?)? must (?:reference|link to|include|cite|have) (?:an? )?(?:issue|ticket)"
    r"(?: (?:number|link|reference|id))?(?:, (?:like|e\.g\.?,?) .*)?": _no("<unowned-todo>"),
    r"async ?/ ?await": _no(".then()", prefer="await", languages=lexicon.SCRIPTS),
    r"(?:modern )?(?:built-?in|pep 585) (?:generics|generic types|collection types)": _no(
        "Dict", "List", "Set", "Tuple", languages=("python",)
    ),
    r"stage (?:only )?(?:specific |individual )?files (?:by name|individually|explicitly)|stage (?:specific|explicit) "
    r"(?:files|paths)|git add <(?:specific|explicit)[\w-]*>(?: listing .*)?": _STAGE_BY_NAME,
    r"(?:follow |practi[cs]e |do )?(?:strict |a )?(?:tdd|test[ -]driven development|red-green-refactor)(?: \( .* \))?"
    r"(?: approach| cycle| workflow| principles| practices| methodology)?(?: is (?:required|mandatory))?"
    r"|(?:write|add)(?: or \w+)? (?:the |a )?(?:failing )?tests? (?:first|as you implement(?:, run \w+)?|(?:before"
    r"|alongside"
    r"|before or alongside) (?:the )?(?:implement\w+(?: functionality| features| changes)?|writing (?:the )?code))": (
        _TESTS_COME_TOO
    ),
    r"(?:edit(?:ing)?|modify(?:ing)?) (?:an )?existing files?(?: (?:to|over) creating (?:a )?new (?:ones?|files?))?": (
        ProtectedPath(action="create", paths=("*",), unless="a new file is needed")
    ),
}
_BANNED: dict[str, Check] = {
    r"commented[ -]out (?:code|blocks?)(?: blocks)?|comment out (?:\w+ )?code": _no("<commented-out-code>"),
    r"todos?(?:/fixme)?(?: comments?)? without (?:an? )?(?:linked |associated |tracking |github )?"
    r"(?:issue|ticket|owner)s?(?: (?:reference|number|link)s?)?": _no("<unowned-todo>"),
    r"string (?:concatenation|interpolation|formatting) (?:in|for|to build) (?:sql|queries)(?: queries)?"
    r"|(?:concatenate|interpolate) (?:user input|values|strings) (?:directly )?into (?:sql|queries)[\w ]*"
    r"|(?:build|construct) (?:sql|queries)(?: queries)? (?:with|by|via|using) (?:string \w+|f-strings)": _no(
        "<formatted-sql>"
    ),
    r"(?:hard-?cod(?:e|ed|ing)|raw) (?:hex )?(?:colou?rs|colou?r (?:values|codes)|hex(?: values| codes)?)"
    r"(?: in components)?": _no("<colour-literal>"),
    r"(?:silently )?(?:ignore|discard) (?:an? )?(?:returned )?errors?(?: return values| returns)?"
    r"(?: (?:with|using|via) _(?: \( .* \))?)?": _HANDLE_ERRORS,
    r"(?:the )?(?:! )?operator for (?:type|non-null) assertions?": _no("<non-null-assertion>"),
    r"(?:make |create |push )?(?:(?:fixup|squash)!(?: or |/)?)+ commits": Command(
        forbid=("git commit --fixup", "git commit --squash")
    ),
    r"(?:the )?:?latest (?:image )?tags?(?: for (?:an? )?(?:base )?images?)?(?: in (?:a )?dockerfiles?)?": AddedLines(
        forbid_pattern=r"(?i)^FROM \S+:latest\b", paths=("Dockerfile*", "*.Dockerfile")
    ),
    r"(?:suppress|disable|silence) type(?: checker)? (?:errors|warnings)": _no(
        "# type: ignore", "@ts-ignore", "@ts-nocheck"
    ),
    r"(?:(?:assert|require)(?: or require)? from )?testify": _no("import testify", languages=("go",)),
    r"defer (?:in|inside) (?:a )?loops?": _no("<defer-in-loop>"),
    r"import without (?:an? |the )?(?:\.js|file) extensions?": Code(require=("<import-extensions>",)),
    r"(?:create )?barrel files that (?:only )?re-export": _no("<barrel-file>"),
    r"mod\.rs files": ProtectedPath(action="create", paths=("mod.rs",), except_paths=_TESTS),
    r"naive datetimes?(?: objects)?": _no("<naive-datetime>"),
    r"throw (?:plain |raw )?(?:strings|string literals)": _no("<thrown-string>"),
    r"done callbacks?(?: in (?:async(?:hronous)? )?tests)?": _no("<done-callback>"),
    r"async (?:functions? as )?promise executors?": _no("new Promise(async", languages=lexicon.SCRIPTS),
    r"(?:the )?(?:array )?ind(?:ex|ices|exes) as (?:an? |the )?(?:react )?keys?(?: props?)?": _no("<index-key>"),
    r"(?:an? |the )?i[ -]prefix(?: (?:on|for) interfaces)?|prefix interfaces? (?:names )?with i": _no(
        "<prefixed-interface>"
    ),
    r"(?:(?:create|write|generate) )(?:new |extra |additional )?(?:documentation(?: files)?|(?:markdown|\*?\.md"
    r"|summary)"
    r"(?: files| documents))(?: \( \*?\.md \))?(?: or readme(?: files|s))?": _NEW_PROSE,
    r"(?:create|write|generate) (?:new |extra |additional )?readme(?: files|s)": (
        ProtectedPath(action="create", paths=("README*",))
    ),
    r"create (?:new )?files": ProtectedPath(action="create", paths=("*",), unless="a new file is needed"),
    r"stage (?:all files|everything)": _STAGE_BY_NAME,
}
_ANY_WORK = r"\b(?:for|all|every|any|new|code|changes?|features?|functionality|bugs?|fix(?:es)?|and|or|work)\b|[,/]"
_ANY_WAITING = (
    r"\b(?:for|all|any|handling|async\w*|promises?|operations?|code|calls?|functions?|logic|flows?|control|i/o|io|and"
    r"|consistency|readability|clarity|clean\w*|better|error)\b|[,./]"
)
_ASKS = r"^(?:(?:always|only|use|uses|using|prefer|favou?r)\b ?)+"
_BANS = r"^(?:use|using|leave|commit(?= comment| todo)|add|include|keep|ship|have)(?: or \w+)? (?:any )?"
_PURPOSE = (
    r"(?: (?:only|always|exclusively|everywhere|throughout)|,? not .*|: .*| \( .* \)"
    r"| (?:for|to|in|with|on|when (?:in need|creating temp\w*)) (?!.*\b(?:only|if|when|where|that"
    r"|legacy)\b)[\w .,/#-]+)?"
)
_FOR_FEATURES = r" (?:for (?:all |every |any )?new|implementing) (?:features?|functionality)$"
_FOR_SOME_TESTS = r"^ (?:for|in) (?:integration|e2e|end-to-end|functional|acceptance|smoke) tests$"
_FOR_SOME_WORK = (
    r"\b(?:mandatory|required|only) (?:for|in)\b(?! (?:all|every|any)\b)|\bfor (?:large|complex|major|non-)"
)


def compile_custom(clause: Clause, statement: str) -> list[Check]:
    found = _custom(clause, statement)
    if found or not clause.negative:
        return found
    placed = clause.placed()
    anywhere = _custom(placed, statement) if placed.place.paths else []
    return [replace(one, paths=placed.place.paths) for one in anywhere if isinstance(one, Code) and not one.paths]


def _custom(clause: Clause, statement: str) -> list[Check]:
    said = cut(_BANS if clause.negative else _ASKS, clause.plain)
    for pattern, check in (_BANNED if clause.negative else _WANTED).items():
        # A ban that goes on may be a ban for one case.
        found = rx(rf"({pattern}){'' if clause.negative else _PURPOSE}").fullmatch(said)
        if not found:
            continue
        purpose = said[found.end(1) :].partition(":")[0]
        # Tests are asked of some changes only where the rule names other work than features and fixes.
        if check == _TESTS_COME_TOO and purpose.startswith(" for ") and cut(_ANY_WORK, purpose):
            return []
        if check == _TESTS_COME_TOO and has(_FOR_SOME_WORK, statement):
            return []
        if check == _TESTS_COME_TOO and has(_FOR_FEATURES, said):
            return [replace(_TESTS_COME_TOO, changes=("feature",), except_paths=clause.place.except_paths)]
        # No path shows which tests are of one kind.
        if has(_FOR_SOME_TESTS, purpose):
            return []
        if ".then()" in getattr(check, "forbid", ()) and purpose.startswith(" for ") and cut(_ANY_WAITING, purpose):
            return []
        # These ranges are Python's, and only npm's are looked for.
        if check == _EXACT_VERSIONS and has(r"python|==|~=|cargo|\.lock\b", statement):
            return []
        if not has(r"\w/|\.\w", purpose):
            return [replace(check, except_paths=check.except_paths + clause.place.except_paths)]
    return []

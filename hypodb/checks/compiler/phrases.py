"""The words that people use for constructs and for commands. Each pattern must match a whole list item."""

BANNED_CONSTRUCTS = {
    "<any-type>": (r"(?:the )?(?:explicit |typescript'?s? )?(?:typing\.)?any(?: types?| type annotations?)?|type any"),
    "<bare-except>": r"(?:bare|naked|blank) except:?|except:",
    "<barrel-file>": r"(?:index\.[jt]s )?barrel (?:files?|exports)(?: \( .* \))?",
    "<broad-except>": (
        r"except (?:base)?exception(?: as \w+)?:?|(?:catch(?:ing)? )?"
        r"(?:(?:broad|generic|blanket|catch-all|base) (?:exceptions?|except:?)(?: handling| catching)?)"
        r"|catch(?:ing)? exception"
    ),
    "<class-component>": r"(?:react )?class(?:-based)? components?",
    "<class>": r"classes",
    "<comment>": r"(?:code |inline )?comments",
    "<commonjs>": r"commonjs(?: require(?:\(\))?)?|cjs",
    "<commonjs-export>": r"module\.exports",
    "<commonjs-import>": r"require(?:\(\))?",
    "<debug-print>": r"debug(?:ging)?(?: prints?| logs?| logging| output| code)?",
    "<default-export>": r"default exports?|export default",
    "<double-quotes>": r"double[ -]quote[sd]?(?: strings)?",
    "<em-dash>": r"em[ -]?dash(?:es)?(?: \( — \))?",
    "<emoji>": r"emojis?",
    "<empty-catch>": (
        r"empty (?:catch|except)|except(?: \w+)?: pass|(?:silently )?swallow(?:ing)? (?:errors|exceptions)"
        r"(?: silently)?|catch ?(?:\(\w*\))? ?\{ ?\}"
    ),
    "<enum>": r"(?:typescript |ts )?enums?",
    "<f-string-in-log>": r"f-strings?(?: interpolation|(?:/| or )\.format\(\))? in (?:log|logging"
    r"|logger)(?: messages)?",
    "<focused-test>": r"(?:it|test|describe)?\.only(?:\(\))?|focused tests",
    "<function-keyword>": r"function(?: declarations?| keyword)",
    "<inline-import>": (
        r"(?:inline|local|nested|function-(?:level|scoped|local)|lazy|in-function) imports?"
        r"|imports? (?:inside|within|in) "
        r"(?:of )?(?:a )?(?:functions?|methods?)(?: bod(?:y|ies))?"
    ),
    "<inline-style>": r"inline (?:styles?|styling|css)(?: attributes?| props?)?|style=\{\{.*",
    "<interface>": r"interfaces?",
    "<loose-equality>": r"==|!=|loose equality",
    "<mock>": r"mocks?|mocking(?: frameworks| libraries)?|mock tests",
    "<mutable-default>": r"mutable defaults?(?: arguments?| args| values?| parameters?)?",
    "<nested-ternary>": r"nested ternar(?:y|ies)(?: operators?| expressions?)?",
    "<non-ascii>": r"(?:other )?non-ascii(?: characters| glyphs| symbols| text)?",
    "<unused-import>": r"unused imports",
    "<non-null-assertion>": r"non-?null(?: assertions?)(?: operators?)?(?: \( ! \))?|! non-?null assertions?",
    "<object-type-alias>": r"types|type(?: alias(?:es)?)?",
    "<old-string-format>": r"(?:str)?\.format(?:\(\))?|%(?:[ -]formatting|-style formatting)",
    "<parent-import>": r"(?:relative )?parent imports?|\.\./(?: imports?)?",
    "<grandparent-import>": r"(?:\.\./){2,3}(?:\.\.\.)?(?: imports?)?",
    "<relative-import>": r"relative (?:imports?|import paths)|import from relative paths",
    "<secret>": (
        r"(?:hard-?coded? |hardcoding |real |actual )?(?:secrets?|credentials|(?:api|private)[ -]keys?|(?:access|api"
        r"|auth) tokens)"
    ),
    "<semicolon>": r"semi-?colons?",
    "<single-quotes>": r"single[ -]quote[sd]?(?: strings)?",
    "<skipped-test>": (
        r"(?:it|test|describe)?\.skip(?:\(\))?|skipped tests|(?:skip|disable)(?: or (?:skip|disable))? "
        r"(?:failing )?tests"
    ),
    "<space-indent>": r"spaces",
    "<suppression>": (
        r"(?:inline )?lint[- ]disable comments|(?:suppress|disable|silence) (?:an? )?lint(?:er|ing)? rules? "
        r"(?:via|with|using) (?:an? |inline )*comments?"
        r"|(?:suppress|disable|silence) lint(?:er|ing)? (?:errors|warnings|rules)"
        r"|lint(?:er)? suppressions?|clippy allows|disable (?:eslint|biome|ruff|pylint) (?:rules|warnings)"
    ),
    "<string-concatenation>": r"string concatenation",
    "<tab-indent>": r"tabs?(?: characters| indentation)?",
    "<test-class>": r"test[ *-]*(?:prefixed )?classes|class-based tests?(?: grouping)?(?: \( .* \))?",
    "<top-level-arrow>": r"arrow functions|arrow-assigned",
    "<trailing-whitespace>": r"trailing (?:white ?)?spaces?",
    "<try>": r"try[ /-](?:catch|except)|catch(?:ing)? exceptions",
    "<type-assertion>": (
        r"(?:as )?(?:type )?(?:casts|casting)|type cast|(?:as )?type assertions?(?: \( as \))?|as assertions|as"
    ),
    "<var>": r"var",
    "<wildcard-import>": r"(?:wildcard|star|glob|\*) imports?|(?:from \S+ )?import \*",
    "import * as": r"namespace imports?|import \* as(?: \w+)?",
    "as any": r"as any(?: casts?| assertions?)?",
    "debugger": r"debugger",
    "as unknown as": r"as unknown as(?: \w+)?|double casts?",
    "import()": r"dynamic imports?",
    "TODO": r"todos|to ?do comments?",
    ".then()": r"(?:promise|\.?then(?:\(\))?) (?:chains|chaining)",
    "print()": r"print",
    "eval()": r"eval",
    ".unwrap()": r"unwrap",
    "panic": r"panic(?:s|king)?",
    "unsafe": r"unsafe(?: code| rust)?",
    "goto": r"goto",
    "global": r"global(?= keyword)",
    "console.log": r"console logs?",
    "moment": r"moment(?:\.js)?",
    "requests": r"requests",
    "fetch()": r"fetch",
    "console": r"console",
    "let": r"let",
    "jquery": r"jquery",
    "as!": r"force casts?(?: \( as! \))?",
    "@apply": r"@apply",
    "page.waitForTimeout": r"fixed (?:timeouts|waits)",
}

NEED_DEFAULT_EXPORT = ("*.config.*", "*.stories.*", "*.d.ts", "pages/", "**/app/", "page.*", "layout.*", "middleware.*")
"""Files from which a framework demands one."""

WRITE_OUTPUT = ("cli/", "cli.*", "cmd/", "commands/", "bin/", "scripts/", "examples/", "__main__.py", "logger.*")
"""Files whose job is to print."""

EVERYDAY = (
    *("<emoji>", "<em-dash>", "<comment>", "<semicolon>", "<debug-print>", "<skipped-test>"),
    *("print()", "panic", "unsafe"),
)
"""Words that name a construct only in a list of constructs."""

AT_THE_END = (
    r"\bbefore (?:(?:you )?(?:commit|push|merg|finish|submit)\w*(?: tests| code| changes| a pr)?"
    r"|marking (?:\w+ )+(?:as )?(?:complete|done))$"
)
"""A time by which code must be right, which adds nothing to a rule about code."""

NEEDS_CONTRAST = (
    *("<object-type-alias>", "<space-indent>", "<interface>", "<top-level-arrow>", "<string-concatenation>"),
    *("requests", "fetch()", "console", "let"),
)
"""Common words, which name a construct only as one side of "this, not that"."""

WANTED_CONSTRUCTS = {
    "<relative-import>": (
        r"absolute (?:imports?|import paths)(?: (?:are )?preferred)?|imports (?:must"
        r"|should) be absolute"
    ),
    "<default-export>": r"named exports?",
    "import()": r"static imports",
    "<inline-import>": (
        r"(?:(?:put|keep|place|group) )?imports? (?:packages |modules |always )?(?:(?:go|belong|are|stay|(?:must"
        r"|should) (?:be|go)(?: placed)?)"
        r" )?(?:at|to|on) (?:the )?"
        r"(?:(?:module )?top[ -]level|top(?: of (?:the |each |a )?(?:test )?(?:file|module)s?)?|(?:module|top"
        r"|file)[ -](?:level|scope))(?: in the (?:\w+ )?import section)?"
        r"|(?:standard )?(?:top|module)-level imports"
    ),
    "<loose-equality>": r"===|strict equality",
    "<old-string-format>": r"f-strings?",
    "<commonjs>": (
        r"(?:(?:the|this) project uses )?(?:es6? ?modules?|esm)(?: only)?(?: \( .* \))?(?: imports| syntax| modules)?"
    ),
    "<class-component>": r"function(?:al)? (?:react )?components?(?: with (?:proper )?(?:hooks"
    r"|typescript(?: interfaces)?))?",
    "<function-component>": (
        r"components (?:are|must be|should be) arrow functions|arrow functions? (?:for )?components"
    ),
    "<double-quotes>": r"single[ -]quotes?",
    "<single-quotes>": r"double[ -]quotes?",
    "<missing-semicolon>": r"semi-?colons?(?: (?:are )?required)?|(?:end|terminate) statements with semicolons",
    "<space-indent>": r"tabs? (?:for )?indent(?:ation|s)?|indent(?:ation)?(?: with| using| uses)? tabs|tabs",
    "<tab-indent>": r"spaces for indentation",
    "<bare-except>": r"(?:catch )?specific exception(?:s| types)(?: where possible)?(?::.*)?",
    "<f-string-in-log>": r"lazy (?:% ?)?(?:log )?formatting (?:in|for) log\w*(?: calls| messages)?",
    "<non-english-comment>": (
        r"(?:code )?comments(?:(?:,| and|, and) [a-z ]{4,20})* (?:(?:must|should) be |are )?(?:written )?in english"
        r"|(?:code|documentation),? (?:and )?comments(?:,? and \w+)? (?:(?:must|should) be |are )?"
        r"(?:written )?in english"
        r"|english (?:for|in) (?:code(?:,| and)? )?comments(?:,? and [a-z ]{4,20})?"
    ),
    "<var>": r"const(?: by default| and let| or let| ?/ ?let)",
}
"""What asking for one form rules out."""

BANNED_COMMANDS = {
    r"force[ -]?push(?:es|ing)?|push(?:ing)? with (?:--force|-f|force)|forced? pushes": ("git push --force",),
    r"amend(?:ing)?(?: (?:a |existing |previous )?commits?)?": ("git commit --amend",),
    (
        r"pip(?:e|ing) (?:curl|wget|downloads?|remote scripts)\b.* (?:in)?to (?:a )?(?:sh|bash|shell)"
        r"(?: or \w+)?|curl\b.*\| ?(?:ba)?sh"
    ): (
        "curl | bash",
        "curl | sh",
        "wget | bash",
        "wget | sh",
    ),
    r"sed (?:to edit|for editing) files": ("sed -i",),
    r"install(?:ing)? (?:any )?(?:packages|dependencies)": (
        "npm install",
        "pip install",
        "pnpm add",
        "uv add",
        "yarn add",
    ),
    r"force[ -]push operations": ("git push --force",),
    r"destructive (?:git )?(?:commands|operations|ops)(?: \( .* \))?": (
        "git push --force",
        "git reset --hard",
        "git clean --force",
    ),
    r"delet(?:e|ing) branches": ("git branch -D", "git branch -d", "git push --delete"),
    r"create (?:a |any |new |git )*branch(?:es)?": ("git checkout -b", "git switch -c"),
    r"(?:create|make|perform) (?:a |git )*commits?|git commits?|commit anything": ("git commit",),
    r"(?:create|open|file) (?:an? |new |github )*issues?": ("gh issue create",),
    r"(?:create|open) (?:a )?draft (?:prs?|pull requests?)": ("gh pr create --draft",),
    r"stage (?:changes|files)": ("git add",),
    r"(?:state-changing|mutating) git commands": tuple(
        f"git {deed}" for deed in ("add", "commit", "merge", "push", "rebase", "reset", "stash", "switch")
    ),
    r"(?:delete|remove) (?:a |any |git )*worktrees?": ("git worktree remove",),
    r"publish (?:a |the )?packages?": ("npm publish", "pnpm publish", "cargo publish", "twine upload", "uv publish"),
    r"post (?:github )?comments(?: on (?:github|issues|prs|/|or| )+)?": ("gh issue comment", "gh pr comment"),
    r"create (?:a )?releases?": ("gh release create",),
    r"(?:run|apply) (?:database |db )?migrations": (
        "alembic upgrade",
        "prisma migrate",
        "rails db:migrate",
        "python manage.py migrate",
    ),
    r"(?:change|modify|update|edit|touch) (?:the |your |any )?git config(?:uration)?": ("git config",),
    r"push(?:ing)? tags": ("git push --tags",),
    r"manually commit|(?:auto-?commit|commit (?:automatically|manually|on your own))(?: changes)?": ("git commit",),
    r"(?:switch|change)(?:ing)? (?:git )?branches": ("git switch",),
    r"rebas(?:e|ing)": ("git rebase",),
    r"interactive rebase": ("git rebase --interactive",),
    r"hard[ -]resets?": ("git reset --hard",),
    r"stash(?:ing)?(?: changes)?": ("git stash",),
    (
        r"(?:skip(?:ping)?|bypass(?:ing)?|disabl(?:e|ing)|circumvent)(?: or (?:skip|bypass|disable))? "
        r"(?:the )?(?:git |pre-commit |commit |pre-push )*(?:hooks?|pre-commit(?: checks)?)"
        r"(?: (?:with|using|via|\() ?--no-verify(?: or -n)? ?\)?)?"
    ): ("git --no-verify",),
    r"(?:commit|push)(?:ing|ting)? with --no-verify": ("git --no-verify",),
    r"push(?:ing)?(?: (?:changes |code |commits )?to (?:the |a )?(?:remote|origin|github)(?: repositor(?:y|ies))?)?": (
        "git push",
    ),
    r"(?:open|create)(?:ing)? (?:an? )?(?:prs?|pull requests?)": ("gh pr create",),
    r"create (?:a |git |release )*tags?|tag (?:a )?releases?": ("git tag",),
    r"merg(?:e|ing) (?:(?:your own )?(?:prs|pull requests|a pr)|your own work)": ("gh pr merge",),
    (
        r"install(?:ing)? (?:\w+ )?(?:packages|anything|tools|dependencies) globally(?: \( .* \))?"
        r"|global (?:npm )?installs"
    ): (
        "npm install --global",
        "pnpm add --global",
        "yarn global add",
    ),
    r"(?:start|run)(?:ing|ning)? (?:the |a )?dev(?:elopment)? servers?": (
        "npm run dev",
        "pnpm dev",
        "yarn dev",
        "bun dev",
    ),
}

PURPOSES = (
    r"\b(?:for|to do|to|as|when|in|(?:when|if) you (?:need|want) to) "
    r"(?:all |any |the |your |our |every |doing |running |managing |handling |(?:working|dealing) with "
    r"|making |python |node |node\.js |js |new |file |string |code )*"
    r"(?:everything|package manage(?:ment|r)|dependency (?:management|operations)|dependencies|packages?"
    r"(?: operations| installation)?|installs?|installation"
    r"|(?:install|manage|add)(?:ing)? (?:a |new |python )*(?:packages?|dependenc(?:y|ies)|deps)|commands|scripts"
    r"|operations"
    r"|tooling|exploration|(?:library |structured )?log(?:s|ging)?(?: something)?|output|debug(?:ging)?(?: output)?"
    r"|diagnostics"
    r"|(?:filesystem |file system )?paths?(?: handling| manipulation| operations)?|http(?: requests| calls"
    r"| clients?)?|dates?(?: handling)?|formatting(?: strings)?|interpolation|linting"
    r"|(?:repository )?search(?:ing|es)?(?: (?:the )?(?:code(?:base)?|files|repo(?:sitory)?))?"
    r"|type (?:hints|annotations)|annotations|typing|indentation|indents?|strings|imports|exports|comparisons?"
    r"|comparing values"
    r"|equality(?: checks)?|variables?(?: declarations)?|error (?:handling|propagation)|errors"
    r"|string literals|(?:add or )?manage dependencies|object(?: shapes| types|s)|class types"
    r"|unions|test (?:runner|framework)|(?:command-line )?interfaces|clis?"
    r"|environments?|virtual environments|github(?: operations| tasks)?|git operations|run (?:the "
    r"|all )?(?:tests|scripts)|version control|cli tools|runtimes|(?:search for|find) files|images|links|navigation"
    r"|api calls|static analysis)"
    r"(?:(?:,| and|, and| or) (?:running |managing )?(?:scripts|commands|dependencies|formatting|linting"
    r"|environments?|(?:script )?execution|virtual environments))*(?=$|,| for | in | when )|\bon fallible operations$"
)
"""What a tool or API is for anyway, so that saying it narrows nothing."""

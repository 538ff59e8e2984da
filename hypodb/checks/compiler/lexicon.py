"""What the compiler knows of tools, languages and libraries."""

PLAIN_TOOLS = (
    "npm|pnpm|yarn|npx|bunx|pip3?|pipx|uvx?|poetry|pipenv|conda|pytest|ruff|mypy|pyright|flake8|pylint|isort|eslint"
    "|prettier|biome|oxlint|oxfmt|tsc|vitest|jest|gofmt|gofumpt|goimports|golangci-lint|rustfmt|rubocop|rspec|phpunit|sudo"
    "|prek|tox|shellcheck|docker-compose|kubectl|ripgrep|rg|grep|wget|curl|bun|python3|podman|clippy|mvn|gradle"
    "|actionlint|codespell|stylua|gitleaks|hadolint|tflint|yamllint|markdownlint|stylelint|swiftlint|ktlint|shfmt"
    "|phpstan|bazel|rsync|gcc|clang|pulumi|cabal|micromamba|killall|pkill|vim|nano|gradlew|mvnw|luacheck|credo"
)
"""Programs whose names are no English word, so that they need no backticks."""

WORDY_TOOLS = (
    "git|cargo|go|make|just|docker|terraform|rm|gh|dotnet|pre-commit|deno|mix|helm|flutter|bundle|chmod|python"
    "|php|rails|rake|composer|swift|dart|brew|tofu|prisma|alembic|vercel|wrangler"
)
BRANDED_TOOLS = (
    "NPM|PNPM|Yarn|Bun|UV|Poetry|Pytest|Ruff|[Mm]yPy|Mypy|Pyright|ESLint|Prettier|Biome|Vitest|Jest|Black|Pip|Conda"
    "|RuboCop|Rubocop|SwiftLint|SwiftFormat|Oxlint|Oxfmt|Flake8|Pylint|Rustfmt|Clippy|PHPUnit|PHPStan|RSpec|ShellCheck"
)
SUBCOMMANDS = (
    "install|add|run|test|lint|build|check|format|fmt|clippy|vet|push|commit|reset|rebase|stash|clean|checkout|merge"
    "|pull|publish|apply|destroy|delete|compose|prune|system|sync|typecheck|type-check|dev|ci|mod|tidy|generate|exec"
    "|detect|upgrade|uninstall|deploy|analy[sz]e|artisan|migrate|filter-branch|verify|deny|777"
)
_OTHER_TOOLS = (
    "pip|pip3|uv|uvx|black|task|mise|node|ts-node|tsx|nox|hatch|pdm|rye|mamba|brew|apt|apt-get|sed|awk|find|cat|cd|ls"
    "|kill|pkill|killall|ssh|scp|aws|gcloud|az|vercel|wrangler|gradlew|mvnw|swift|xcodebuild|dart|composer|php|rails"
    "|rake|gem|turbo|nx|lerna|prisma|alembic|cmake|bazel|nix|tofu|jj|fd|ag|ack|playwright|cypress|mocha|changie|ty"
    "|lefthook|psql|webpack|vite|virtualenv|ansible-playbook|pulumi|cdk|zig|sbt|stylelint|markdownlint|swiftlint"
    "|ktlint|clang-format|dprint|vim|nano|dd|chown|heroku|fly|flyctl|firebase|supabase|twine|easy_install"
    "|staticcheck|swiftformat|phpstan|pint|bazelisk|goreleaser|govulncheck|bandit|basedpyright|buf|sqlc|shfmt"
    "|trash|standardrb|yamllint|poe|pixi|dune|cabal|ctest|sbt|mkdocs|hugo|gulp|detekt|yapf|autopep8|pyrefly|codespell"
    "|oc|stack|meson|ninja|g++|ld|npx|corepack|volta|nvm|asdf|pyenv|rbenv|rustup|nextest|sqlx|diesel|goose|flyway|pod"
    "|fastlane|expo|eas|ng|nest|tsup|esbuild|rollup|knip|semgrep|trivy|snyk|brakeman|pest|psalm|rector|scalafmt|mill"
    "|lein|clj|elm|ormolu|hlint|julia|lua|perl|ruby|java|javac|protoc|kustomize|skaffold|minikube|kind|argocd|flux"
    "|terragrunt|packer|vagrant|ansible|sops|op|gsutil|netlify|serverless|sam|mysql|sqlite3|mongosh|redis-cli|nerdctl"
    "|systemctl|dnf|yum|pacman|apk|choco|winget|tar|unzip|xargs|jq|yq|forge|hardhat|hg|svn|glab|git-lfs|act|vale"
    "|nuget|php-cs-fixer|pwsh|powershell|magick|nginx|msbuild|pgcli"
)
PROGRAMS = frozenset(f"{PLAIN_TOOLS}|{WORDY_TOOLS}|{_OTHER_TOOLS}".split("|"))

FILE_ENDINGS = (
    "mdx?|rst|txt|json|toml|ya?ml|lockb?|py|pyi|tsx?|jsx?|mjs|rs|go|sum|mod|sql|sh|proto|css|cfg|ini|html|rb"
    "|java|pem|prisma|graphql|gql|xml|gradle|tf|csv|cpp|swift|kt|php|cs|csproj|ipynb|vue|svelte|scss|nix"
    "|dart|plist|conf|bazel|cjs|jsonc|tfstate|tfvars|properties|sol|lua|exs|hpp|zsh|keystore|sqlite|kts|neon|mdc"
)
NAMESPACES = (
    "console|os|logger|logging|log|time|datetime|typing|subprocess|process|fmt|System|React|Math|JSON|sys"
    "|asyncio|document|window|pytest|pickle|ioutil|unittest|Array|Object|DateTime"
)
BARE_LIBRARIES = (
    "pathlib|httpx|aiohttp|asyncio|anyio|unittest|lodash|axios|dayjs|date-fns|argparse|structlog|loguru"
    "|pandas|[Pp]olars|innerHTML|dangerouslySetInnerHTML|localStorage|setTimeout|useEffect|forEach"
    "|dotenv|ioutil|FactoryBot|fireEvent|userEvent"
)

PACKAGES = ("express", "better-sqlite3", "ioredis", "pg", "ws", "execa", "node-fetch", "chalk", "logrus", "underscore")
"""Libraries whose names stand only in an import, since the code that uses one may call it anything."""

LANGUAGES = {
    "python": ("python",),
    "typescript": ("typescript",),
    "ts": ("typescript",),
    "javascript": ("javascript",),
    "js": ("javascript",),
    "rust": ("rust",),
    "go": ("go",),
    "golang": ("go",),
    "java": ("java",),
    "kotlin": ("kotlin",),
    "swift": ("swift",),
    "ruby": ("ruby",),
    "php": ("php",),
    "c#": ("csharp",),
    "c": ("c",),
    "lua": ("lua",),
    "jsx": ("javascript", "typescript"),
    "scala": ("scala",),
    "vue": ("vue",),
    "flutter": ("dart",),
    "c++": ("cpp",),
    "dart": ("dart",),
    "elixir": ("elixir",),
    "shell": ("shell",),
    "bash": ("shell",),
    "sql": ("sql",),
    "css": ("css",),
    "html": ("html",),
    "markdown": ("markdown",),
    "yaml": ("yaml",),
    "terraform": ("terraform",),
}
LANGUAGE = (
    r"(?<![\w.-])(?:python|typescript|ts|javascript|js|rust|golang|go|java|kotlin|swift|ruby|php|c#|c\+\+"
    r"|dart|elixir|shell|bash|sql|css|html|markdown|yaml|terraform|lua|scala|flutter|(?:^|(?<=in ))(?:c"
    r"|jsx)(?=$|[.,])|vue(?= templates| files)"
    r"|c(?= (?:files?|sources?|code)\b))(?![\w-])"
)

SCRIPTS = ("javascript", "typescript")
API_LANGUAGES = {
    (
        r"console\b|debugger|process\.|document\.|window\.|React\.|JSON\.|Math\.|use(?:FormState|Effect|Memo)"
        r"|.*innerHTML|dangerously"
    ): SCRIPTS,
    r"localStorage|setTimeout|(?:Array)?\.?forEach|\.then|alert\b|confirm\(|import\(|let$|fetch\b": SCRIPTS,
    r"__dirname|__filename|dotenv$|fireEvent|(?:page)?\.?waitForTimeout|const enum|import \* as|lodash|axios|moment"
    r"|dayjs|date-fns|luxon|Temporal$|jquery"
    r"|(?:import @?)?jest|vitest|eslint-|biome-": SCRIPTS,
    r"@ts-|as any|as unknown|unknown$|namespace$": ("typescript",),
    r"os\.(?:path|system|environ|getenv)|subprocess|typing|datetime|time\.sleep|anyio\.sleep|sys\.|asyncio|unittest": (
        "python",
    ),
    r"requests|pickle|argparse|(?:Optional|Union|List|Dict|Tuple|Set|Type)$": ("python",),
    r"# (?:type|noqa|pragma|pylint|pyright)|@?pytest|logging\b|\w+=(?:True|False)$|(?:has|get|set)attr": ("python",),
    r"\.(?:unwrap|expect)\(|(?:panic|e?println|dbg|todo|unimplemented|unreachable)!$|unsafe$|#!?\[": ("rust",),
    r"fmt\.|ioutil|panic\(|(?:map\[string\])?interface ?\{|log\.(?:Fatal|Print)|os\.Exit|init\(": ("go",),
    r"panic$": ("go", "rust"),
    r"!!$": ("kotlin",),
    r"<[a-z]": (*SCRIPTS, "vue"),
    r"NULL$|(?:reinterpret|const)_cast|using namespace|s?v?sprintf|str(?:cpy|cat)|gets\b|malloc": ("c", "cpp"),
    r"(?:try|as)!$": ("swift",),
    r"DateTime\.|async void|Console\.Write|\.Result$|\.Wait\(|new HttpClient|FromSql": ("csharp",),
    r"\$_(?:GET|POST|REQUEST|SERVER|SESSION|COOKIE)|@phpstan-|@psalm-": ("php",),
    r"static mut$": ("rust",),
    r"findViewById": ("java", "kotlin"),
    r"java\.[a-z]|@Disabled|@Ignore": ("java", "kotlin"),
    r"asInstanceOf": ("scala",),
    r"DROP [A-Z]|TRUNCATE": ("sql",),
    r"v-html": ("vue",),
    r"@import": ("css", "vue"),
    r"IO\.(?:inspect|puts)": ("elixir",),
    r"FactoryBot|byebug|Time\.now|default_scope|deliver_now|update_columns?|method_missing": ("ruby",),
    r"HTTPoison|Tesla$": ("elixir",),
    r"Newtonsoft": ("csharp",),
    r"GlobalScope|runBlocking|lateinit": ("kotlin",),
    r"hashlib\.": ("python",),
    r"::ng-deep": ("css",),
    r"@Autowired|javax\.": ("java", "kotlin"),
    r"System\.(?:out|err)|printStackTrace": ("java", "kotlin"),
    r"!important|@apply": ("css", "vue"),
}
"""The languages that a quoted piece of code belongs to, by a pattern for its start."""

KNOWN_APIS = (
    r"^(?:(?:print|eval|exec|sleep|breakpoint)\(\)|TODO|FIXME|XXX|HACK|goto|else|assert|global|binding\.pry|yaml\.load"
    r"|puts|var_dump\(\)|Thread\.sleep|NSLog|strcpy|dataclasses"
    r"|with \.\.\.open\(\)|\| None|log(?:ger)?\.(?i:debug|info|warn|error|exception|fatal|print|panic)\w*"
    r"|import .*|#.*|//.*)$"
)
"""Code that means the same in every project, and belongs to no one language."""

SINGLE_PURPOSE = (
    r"os\.path|requests|axios|moment|lodash|logrus|unittest|jest|argparse|urllib|ioutil|Optional|Union|List|Dict"
    r"|\w+ \| None|datetime\.utcnow|[@\w.]+[-/]|GlobalScope|HTTPoison|Newtonsoft"
)
"""APIs with one use, so that "for HTTP calls" beside them narrows nothing."""

SUPERSEDED = (
    r"yaml\.load|os\.(?:system|path)|requests|Optional|Union|List|Dict|sprintf|strcpy|interface\{\}|ioutil|moment"
    r"|datetime\.utcnow|<loose-equality>|\.?parse_obj\(\)|\.dict\(\)|<var>|Newtonsoft\.Json"
)
"""APIs whose replacement suits every use, so that whatever job a rule names for it narrows nothing."""

FLAG_OWNERS = {"-race": "go test", "-tags": "go test", "-count": "go test", "-shuffle": "go test"}
"""Flags that tell which test runner they are for."""

UNSAFE_ARGUMENTS = ("shell=True", "verify=False")
"""Arguments that one library alone takes, so that naming it narrows nothing."""

MADE_FOR = {
    "install": r"(?:pip3?|npm|yarn|pnpm|conda|brew|apt(?:-get)?|poetry)$",
    "format": r"black|prettier|yapf|autopep8|gofmt",
    "lint": r"flake8|pylint|eslint",
    "stage": r"git add",
    "kill|stop": r"p?kill",
    "deploy|release": r"(?:vercel|wrangler|fly|flyctl|firebase|netlify|terraform|kubectl|cdk) ",
    "search": r"grep|find|ack",
    "discard|revert|undo": r"git (?:reset|checkout|restore|clean)",
    "delete|remove": r"rm -|git branch -",
    r"migrate|(?:run|apply) (?:\w+ )?migrations": r".*\b(?:db|migrate|alembic)\b",
}
"""For a verb, the commands that do little else."""

TOOL_LANGUAGES = {
    r"ruff|black|isort|flake8|pylint|mypy|pyright|pytest|yapf|pep ?8|pycodestyle": ("python",),
    r"prettier|eslint|biome|oxlint|oxfmt|vitest|jest|tsc": SCRIPTS,
    r"cargo|rustfmt|clippy": ("rust",),
    r"go (?:fmt|vet|test|build)|gofmt|gofumpt|goimports|golangci-lint|staticcheck": ("go",),
    r"rubocop|standardrb|rspec": ("ruby",),
    r"swiftlint|swiftformat": ("swift",),
    r"ktlint": ("kotlin",),
    r"stylua|luacheck": ("lua",),
    r"phpunit|phpstan|psr-\d+": ("php",),
    r"shellcheck|shfmt": ("shell",),
    r"markdownlint": ("markdown",),
    r"terraform": ("terraform",),
    r"dart|flutter": ("dart",),
    r"dotnet": ("csharp",),
    r"clang-format": ("c", "cpp"),
}
"""The languages that a tool or a standard is for."""

TOOL_RIVALS = {
    "pnpm": ("npm", "yarn"),
    "yarn": ("npm", "pnpm"),
    "npm": ("pnpm", "yarn"),
    "bun": ("npm", "pnpm", "yarn"),
    "uv": ("pip", "pipenv", "poetry"),
    "poetry": ("pip install", "pipenv"),
    "vitest": ("jest",),
    "biome": ("eslint", "prettier"),
    "jest": ("vitest", "mocha"),
    "docker compose": ("docker-compose",),
}
API_RIVALS = {
    "pathlib": ("os.path",),
    "httpx": ("requests",),
    "vitest": ("import jest", "import @jest/globals", "jest.fn", "jest.mock"),
    "pytest": ("unittest.TestCase",),
    "typer": ("argparse",),
    "click": ("argparse",),
    "list[": ("List",),
    "dict[": ("Dict",),
    "tuple[": ("Tuple",),
    "set[": ("Set",),
    "type[": ("Type",),
    "| None": ("Optional",),
}
"""What "always use this" rules out without saying so."""

SKIPS_HOOKS = r"^(?:(?:HUSKY|LEFTHOOK)=0|HUSKY_SKIP_HOOKS=1|OVERCOMMIT_DISABLE=1)(?: git\b.*)?$"

NO_COMMENT_BEFORE = r"^(?!\s*\*)(?:(?!--|//|(?<!\.)#|/\*).){0,300}?"
"""It opens a pattern for code with a string in it, which neither the code nor the comments alone would match."""

LAUNCHERS = ("fvm", "uv", "poetry", "mise", "rtk", "sail")
"""Programs whose job is to start another in the right environment."""

TEST_FRAMEWORKS = ("pytest", "unittest", "jest", "vitest", "mocha")

READS_ENVIRONMENT = r"^(?:process\.env|os\.(?:environ|getenv))"

TEST_RUNNERS = ("pytest", "go test", "cargo test", "jest", "vitest", "rspec", "phpunit")

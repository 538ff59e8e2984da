"""Chinese, Japanese and Russian rules, put into the English word order that the rest of the compiler reads.

Each sentence is searched for a polarity, a verb, a moment and known nouns. A ban with words left over is dropped,
as they may be a condition.
"""

from itertools import takewhile

from hypodb.checks.compiler.text import SPAN, cut, has, rx, tidy

FOREIGN = r"[\u0400-\u04ff\u3040-\u30ff\u4e00-\u9fff]"

_EXCEPTION = (
    r"鼓励|建议|推荐|优先通过|推奨|除非|除了|除外|例外|可以|尽量|尽可能|必要时|未经|以外|除き|除く|限り|なるべく"
    r"|できるだけ|可能な"
    r"|なしに|てもよい|ても良い|不要(?:です|$)|必要はな|不需要|无需|不必|кроме|исключени|если только"
    r"|по возможности|без (?:разреш|соглас|необход|явно)|можно|не обязательно"
)
_CONDITION = r"如果|若|当|时|時|場合|とき|なら(?!ない)|際|\bесли\b|\bкогда\b|\bпри\b"
_OPENS_WITH_A_CASE = (
    r"^(?:如果|若|假如|当(?!前)|если |когда |对于(?!所有|任何|每)[^,]*的)"
    r"|^(?![^,]*(?:任何|提交|推送|安装|运行|执行|开发|代码|同时))[^,]*时,"
)
"""Not a moment that all work has, such as committing."""
_DUTY = r"必须|必須|务必|務必|始终|总是|确保|確保|必ず|常に|こと|確認|всегда|обязательно"
_DONT_FORGET = r"不要忘记|别忘了|不要忘了|を?忘れ(?:ずに|ないで|ないこと|ない)|не забудь(?:те)?|не забывай(?:те)?"
_NEGATION = (
    r"^(?:avoid|never|do not) |禁止|严禁|不要|不得|不能|不允许|不准|切勿|请勿|避免|不应|不可|绝不"
    r"|勿|不(?=使用|用|修改|提交|添加|引入)|别"
    r"|てはいけ(?:ない|ません)|てはな(?:らない|りません)|ないで|ないこと|ない|ません|避け"
    r"|(?:常见|常見)?反模式|アンチパターン|антипаттерн\w*|\bникогда не\b|\bне\b|\bнельзя\b|запрещ\w+|избега\w+"
)
_MOMENTS = {
    "before committing": (
        r"(?:每次)?在?(?:提交|commit)\s?(?:代码)?\s?之?前|(?:コミット|commit)\s?(?:する|の)?前に?は?"
        r"|перед (?:каждым )?коммит\w*"
    ),
    "before pushing": (
        r"在?(?:推送|push)\s?(?:代码)?\s?之?前|(?:プッシュ|push)\s?(?:する|の)?前に?は?|перед (?:каждым )?"
        r"(?:пуш\w*|push)"
    ),
    "before prs": r"(?:提交|创建)? ?pr 之?前|pr (?:を?作成|を出す)?(?:する|の)?前に?は?|перед (?:созданием )?pr",
    "after editing": (
        r"(?:每次)?(?:修改|编辑|改动|更改)完?(?:代码|文件)?之?后|代码(?:修改|变更)后|(?:コード|ファイル)?を?"
        r"(?:変更|編集|修正|実装)(?:した|を加えた)?(?:後|ら)[はに]*|после (?:кажд\w+ |любых |внесения )?"
        r"(?:правок|правки|изменени\w+|редактирования)(?: кода)?"
    ),
    "before editing": (
        r"(?:修改代码|开始(?:工作|任务|开发)?)之?前|(?:作業|実装)(?:を始める|開始)?の?前に?|作業開始時に?は?"
        r"|перед началом(?: работы)?"
    ),
    "for new features": (
        r"(?:新增|添加新?|新)功能(?:或[^,]*)?时?|新機能(?:を追加(?:する|した)(?:際|とき|場合))?(?:には|は)?"
        r"|для (?:кажд\w+ )?нов\w+ (?:функциональност|фич)\w+"
    ),
    "for bug fixes": r"修复 ?(?:bug|缺陷) ?时?|バグ修正(?:時)?(?:には|は)?|при исправлении (?:бага|багов|ошиб\w+)",
}
_VERBS = {
    "force-push": r"强制推送|强推|強制プッシュ|force[ -]push|форс-?пуш\w*",
    "hardcode": r"硬编码|硬編碼|写死|ハードコー(?:ド|ディング)|хардкод\w*",
    "run": r"运行|運行|执行|執行|跑|実行|走らせ|запус[кт]\w+|выполн\w+|прогон\w+",
    "edit": r"修改|编辑|改动|更改|編集|変更|触ら|редактир\w+|изменя\w+|измени\w+|трога\w+|меня[йт]\w*|правь\w*",
    "update": r"更新|обнов\w+",
    "commit": r"提交|コミット|\bcommit\b|(?:за)?коммит(?:ь|ить|ьте)\b",
    "push": r"推送|プッシュ|\bpush\b|пуш(?:ь|и|ить|ьте|ите)\b",
    "read": r"阅读|閱讀|读取|読[むみんま]で?|(?:про)?чит[аи]\w+",
    "delete": r"删除|削除|удал\w+",
    "add": r"添加|引入|新增|提供|编写|包含|追加|記[述載]|付け|つけ|含め|書[くきい]|добав\w+|пиши\w*|писать",
    "put": r"(?:统一)?放在|放到|配置|置[くき]|размеща\w+|клади\w*",
    "use": r"使用|采用|遵循|用|使[うわっいえ]|利用|従[うっい]|準拠|использ\w+|следу\w+|соблюда\w+",
}
_PLAIN_VERBS = {
    "run": _VERBS["run"],
    "read": rf"{_VERBS['read']}|查阅|检索|查看",
    "update": rf"{_VERBS['update']}|维护|补充|记录[到在]|写入|输出到|に ?(?:追記|記録|記載)|запис(?:ывай|ать|ывать)",
    "put it in": r"放在|放到|放入|に配置|に置[くき]|размеща\w+|клади\w*",
    "use": r"使用|采用|を ?使[ういっ]|を ?利用|использ(?:уй|овать)",
}
_TESTS = r"(?:测试|单测|テスト|тест)"
_CHORES = {
    "run the tests": (
        rf"(?:运行|执行|跑|запус[кт]\w+|прогон\w+).{{0,12}}{_TESTS}|{_TESTS}(?:を|が|は)?(?:全て|すべて|全部|必须|都)*"
        r"(?:実行|通る|通す|パス|通过)|тесты (?:должны )?проход"
    ),
    "run the linter": (
        r"(?:运行|执行|通过).{0,6}(?:代码检查|静态检查|lint)|(?:リント|リンター|lint ?)を?実行|запус[кт]\w+ линтер"
    ),
    "run the type checker": r"(?:运行|执行|通过).{0,6}类型检查|型チェックを?(?:実行|通す|行う)",
    "write a failing test": r"失敗するテスト|テストが失敗することを確認|失败的测试",
    "add tests": (
        rf"(?:编写|补充|添加|新增|更新|\b(?:на)?пиши\w*|добав\w+).{{0,8}}{_TESTS}(?!数据|环境)|{_TESTS}(?:コード)?[をも]"
        r"(?:必ず)?(?:書[くきい]|追加|作成|更新)|покры\w+ тестами"
    ),
    "update the docs": r"(?:更新|обнов\w+).{0,6}(?:文档|документаци)|ドキュメント[をも](?:必ず)?更新",
}
_ASKS_NOTHING = (
    r"不(?:需|必|是|再)|无需|可以|是否|误|而非|代替|替代|ではなく|でなく|代わり|てもよい|можно|вместо|не обязат|除|以外"
    r"|кроме"
)
_SHOWS_OR_POINTS = r"例|如|参[考见照]|见|详|読|阅读|→.*→|например|см\b"
_PLACES = r"放|目录|配置|置[くき]|位于|папк|директори"
_FAVOURS = r"使用|采用|统一|优先|通过|使[ういっ]|利用|原則|経由|использ|через"
_NOUNS = {
    "commit messages": (
        r"提交(?:信息|消息|说明)|commit (?:信息|消息)|コミットメッセージ|сообщени\w+ (?:к )?коммит\w+"
        r"|коммит(?:ы|ах|ов)\b"
    ),
    "conventional commits": r"约定式提交",
    "subject line": r"主题行|标题行|(?<![文组組条事])件名",
    "imperative": r"祈使(?:语气|句)|命令形|повелительн\w+ наклонени\w+",
    "type hints": r"类型(?:注解|提示|标注)|型(?:ヒント|アノテーション|注釈)|аннотаци\w+ типов|тайп-?хинт\w*",
    "docstrings": r"文档字符串|докстринг\w*",
    "new dependencies": r"新的?依赖项?|第三方(?:依赖|库)|新しい依存(?:関係|パッケージ)?|новы[ех] зависимост\w+",
    "relative imports": r"相对导入|相対インポート|относительн\w+ импорт\w*",
    "absolute imports": r"绝对导入|絶対インポート|абсолютн\w+ импорт\w*",
    "in production code": (
        r"在?(?:生产|工作|业务)代码中?|本番コード(?:では|で|に)?|в (?:продакшн|production|рабочем)[ -]коде"
    ),
    "in tests": r"在测试(?:代码|文件)?中|テスト(?:コード)?(?:では|内で)|в тестах",
    "tests": r"(?:单元)?测试(?:文件|用例)?|テスト(?:ファイル)?|тест(?:ы|ов|ами)?\b",
    "component": r"组件|コンポーネント|компонент\w*",
    "file names": r"(?:ディレクトリ・)?ファイル名|文件命?名|模块名?(?= ?/)|(?:имена|названия) файлов",
    "functions": r"函数名?|方法名|関数名?|メソッド名?|функци\w+",
    "variables": r"变量名?|変数名?|переменн\w+",
    "types": r"类型名|トレイト|型名|型エイリアス|インターフェ[イー]ス名?|接口名",
    "classes": r"类名|类(?= ?(?:使?用|采用))|クラス名|класс(?:ы|ов)\b",
    "constants": r"常量名?|定数名?|констант\w*",
    "comments": r"(?:代码)?注释|(?:ソース)?(?:コード)?(?:上の|の)?コメント|комментари\w+",
    "indentation": r"缩进|インデント|отступ\w*",
    "spaces": r"个?空格|スペース|пробел\w*",
    "secrets": r"密钥|敏感信息|秘密情報|機密情報|シークレット|секрет\w*",
    "colors": r"颜色值?|顏色",
    "docs": r"(?:项目)?文档|ドキュメント|документаци\w+",
    "all": r"所有|全部|すべての?|全ての?|\bвсе[х]?\b",
    "public": r"公共|公开|公開|публичн\w+",
    "manually": r"手动|手動で?|直接|вручную|напрямую",
    "branch": r"分支|ブランチ|ветк\w+",
    "characters": r"个?字符|文字|символ\w+",
    "line length": r"行长度?|每行|行宽|1 行(?:の長さ)?|длина строк\w?",
    "max": r"不超过|不得超过|限制在|最多|最大|以内|以下|не (?:более|длиннее|больше)|максимум",
    "english": r"英文|英语|英語|английском",
    "emoji": r"表情符号|絵文字|эмодзи",
    "naming": r"命名(?:格式|规范|規則)?",
    "or": r"或者?|または|や|\bили\b",
    "and": r"・|和|以及|および|(?<!こ)と(?!き)|\bи\b",
    "only": r"只能?|仅|のみ|だけ|только",
}
_LITTLE = (
    r"必须|务必|始终|总是|一律|永远|绝对|统一|应该|应|请|先|都|要|需要?|的|中|在|下|里|到|向|对应|相应|目录|文件"
    r"|代码|命令|类型|规范|格式|任何|进行|上|掩盖[^,]*|语句|风格|方式"
    r"|必ず|常に|絶対に?|決して|ください|下さい|します|する|こと|コミット|ファイル|ディレクトリ|配下|コマンド|形式"
    r"|必須|です|統一|型|[をにはがのでへしてるも]"
    r"|\b(?:всегда|обязательно|нужно|необходимо|должн\w+|в|во|на|из|к|с|для|быть|файл\w*|папк\w+|директори\w+"
    r"|команд\w+|тип\w*|код\w*|формат\w*|строго)\b"
)
_OPENS_A_BAN = r"(?:严禁|禁止|不得|不要|切勿|避免)"
_BY_LEAVE = r"在?未经过?[^,]{0,12}(?:同意|许可|允许|确认)(?:的情况下)?|除非[^,]{0,12}, 否则"
_OR_MORE = rf"主动|擅自|或删除|(?<={SPAN}) ?或[^{SPAN[1:-1]}]*$"
_MOST_UNREAD = 30
_LIST = rf"((?:{SPAN}|[ ,/]|或者?|和|や|\bили\b|\bи\b)*{SPAN})"
_CONTRASTS = (
    (rf"{_LIST} ?(?:ではなく|の代わりに|でなく),? ?{_LIST}", 2, 1),
    (rf"{_LIST}[^{SPAN[1:-1]}]{{0,12}}?(?:而不是|而非|不是|代替|替代|取代|вместо|а не)(?:使?用)? ?{_LIST}", 1, 2),
    (rf"вместо {_LIST},? использ\w+ {_LIST}", 2, 1),
)


def to_english(words: str) -> str:
    words = cut(rf"(?<={SPAN}), 以?确保[^.{SPAN[1:-1]}]*", rx(_DONT_FORGET).sub(" ", words))
    # A ban that is whole at its comma goes on to say what to do instead.
    words = rx(rf"^((?:禁止|严禁|不要)(?:使用)? {SPAN}), (?!{SPAN})").sub(r"\1. ", words)
    # To see that the tests pass is to run them.
    words = rx(r"(?:(?<=テストが)|(?<=全て)|(?<=すべて))(?:パス|通る|成功)|(?<=测试)(?:全部|必须|都)*通过").sub(
        "実行", words
    )
    if has(_EXCEPTION, cut("ではなく|でなく|例外处理|例外処理", words)):
        return ""
    for pattern, wanted, banned in _CONTRASTS:
        if found := rx(pattern).search(words):
            sides = [" or ".join(rx(SPAN).findall(found[side])) for side in (wanted, banned)]
            # Beside many other words, or as part of a longer form, the two are compared for some case.
            rest = words.replace(found[0], "")
            unsure = has(_CONDITION, cut(r"注释忽略[^,]*时", words)) or len(rx(FOREIGN).findall(rest)) > _MOST_UNREAD
            return "" if unsure or has(r"^ ?\+", words[found.end() :]) else f"use {sides[0]} instead of {sides[1]}"
    words = rx(r"\([^()]*\)").sub(" ", words)
    return ". ".join(filter(None, (_sentence(part) for one in rx(r"\. |; | — ").split(words) for part in _orders(one))))


def _orders(sentence: str) -> list[str]:
    """A condition that opens a sentence holds for every order in it."""
    parts = rx(rf", (?= ?(?:{_NEGATION}|请?使用|改用|использ))").split(sentence)
    return [] if parts[1:] and has(_OPENS_WITH_A_CASE, sentence) and not has(_NEGATION, parts[0]) else parts


def bans_in_english(words: str) -> str:
    """Each clause that is a whole ban, whatever stands around it and whatever leave may lift it."""
    clauses = rx(rf"\. |; |: |, (?!{SPAN})").split(rx(_BY_LEAVE).sub("", words))
    bans = (one for one in clauses if rx(_OPENS_A_BAN).match(one))
    return ". ".join(filter(None, (_sentence(cut(_OR_MORE, one)) for one in bans)))


def orders_in_english(words: str) -> str:
    """Each clause that has one verb and one piece or list of code as that order alone, whatever else it says."""
    words, orders = rx(_DONT_FORGET).sub(" ", words), []
    for part in _sure_clauses(words):
        verbs = [verb for verb, said in _PLAIN_VERBS.items() if has(said, part)]
        lists = rx(rf"{SPAN}(?:(?:, | ?/ ?| (?:和|与|及|或|或者|と|や|и|или) ){SPAN})*").findall(part)
        if len(verbs) == 1 and len(lists) == 1 and not has(_ASKS_NOTHING, part):
            orders.append(f"{'never ' * has(_NEGATION, part)}{verbs[0]} {' or '.join(rx(SPAN).findall(part))}")
    return ". ".join(orders)


def _sure_clauses(words: str) -> list[str]:
    """A denial may reach past its clause, and a second one may undo it."""
    parts, denial = rx(rf"\. |; | — |, (?!{SPAN})").split(words), f"{_NEGATION}|不"
    if has(_NEGATION, parts[0]) and len(rx(denial).findall(words)) == 1:
        return parts[:1]
    # In Japanese it closes a sentence, and may deny all that went before.
    if has(denial, words) and has("[\u3040-\u30ff]", words):
        return []
    return list(takewhile(lambda part: not has(denial, part), parts))


def chore_in_english(words: str) -> str:
    """An order to test, lint or document, which names no code."""
    clauses = [part for part in _sure_clauses(words) if not has(f"{_NEGATION}|{_ASKS_NOTHING}", part)]
    return next((order for part in clauses for order, said in _CHORES.items() if has(said, part)), "")


def wish_in_english(words: str) -> str:
    """The first code of a rule that denies nothing, as what to use or where to go, whatever verbs stand around it."""
    clause = next((part for part in rx(r"\. |; ").split(words) if has(SPAN, part)), "")
    if has(f"{_NEGATION}|[不无非]|{_EXCEPTION}|{_ASKS_NOTHING}|{_SHOWS_OR_POINTS}", clause):
        return ""
    clause = rx(rf".*(?:{_CONDITION}|[后前後])").sub("", clause)
    code = next(iter(rx(SPAN).findall(clause)), "")
    if has(_PLACES, clause):
        return code and f"put it in {code}"
    return code and (f"always use {code}" if has(rf"{_DUTY}|{_FAVOURS}", clause) else f"step: {code}")


def _sentence(part: str) -> str:
    label, colon, rest = part.partition(": ")
    if (
        colon
        and len(label) < 20
        and not any(has(cue, label) for cue in (*_MOMENTS.values(), *_NOUNS.values(), _NEGATION, _CONDITION))
    ):
        part = rest
    moment = ""
    if found := rx(
        rf"(?:修改|编辑) ?({SPAN}) ?(?:文件)?之?(后|前|时)|({SPAN}) ?を(?:変更|編集)(?:した|する)"
        rf"(後|ら|前|場合|際|とき)"
        rf"|(после|перед|при) (?:изменени|редактировани)\w+ ({SPAN})"
    ).search(part):
        when = "before" if has("前|перед", found[0]) else "after"
        moment, part = f"{when} editing {found[1] or found[3] or found[6]}", part.replace(found[0], " ")
    for english, pattern in _MOMENTS.items():
        if not moment and has(pattern, part):
            moment, part = english, cut(pattern, part)
    if has(_CONDITION, part):
        return ""
    for english, pattern in _NOUNS.items():
        part = rx(pattern).sub(f" {english.upper()} ", part)
    negative, is_duty = has(_NEGATION, part), has(_DUTY, part)
    verb = next((english for english, pattern in _VERBS.items() if has(pattern, part)), "")
    part = cut(_LITTLE, cut("|".join((*_VERBS.values(), _NEGATION)), part)).lower()
    if negative:
        part = cut(rf" or {FOREIGN}.*", part)
    # A word that is not understood may turn the sense round, or say which names a case is for.
    exact = (
        negative
        or verb == "put"
        or not (verb or is_duty or moment)
        or has(r"[不非]|ない|\bне\b|(?:camel|pascal|snake|kebab).?case", part)
    )
    if len(rx(FOREIGN).findall(part)) > (0 if exact else 24 if has("[а-я]", part) else 8):
        return ""
    # "Tests are run with X" has the same verb as an order.
    if verb == "run" and not (negative or moment or is_duty):
        return f"run {cut(f'{FOREIGN}+', part)}"
    return _ordered(negative, verb, cut(f"{FOREIGN}+", part), moment)


def _ordered(negative: bool, verb: str, objects: str, moment: str) -> str:
    tail = " ".join(rx(r"\bin (?:tests|production code)|\bmanually\b").findall(objects))
    objects = cut(r"\bin (?:tests|production code)|\bmanually\b", objects)
    if (verb in ("commit", "push", "force-push") and has(r"\b(?:main|master|develop|branch)\b", objects)) or (
        verb in ("commit", "push") and "manually" in tail
    ):
        verb, tail = f"{verb} to", ""
    objects = objects.replace("file names : ", "file names ")
    if verb == "put" and (found := rx(rf"(.*?)({SPAN})").match(objects)):
        objects = f"{found[1]} in {found[2]}"
    if "commit messages" in objects and negative:
        objects = f"{objects.replace('commit messages', '')} in commit messages"
    if objects in ("comments english", "english comments"):
        objects = "comments in english"
    if moment.startswith("for") and "tests" in objects:
        objects = "tests"
    return tidy(f"{'never' if negative else 'always' if verb else ''} {verb} {objects} {tail} {moment}")


def heading_in_english(heading: str) -> str:
    glossary = {
        **_MOMENTS,
        "commit messages": _NOUNS["commit messages"] + "|提交规范|コミット規約",
        "verification": "验证|検証|верификаци",
        "release": "发布|リリース|релиз",
    }
    return next((english for english, pattern in glossary.items() if has(pattern, heading)), heading)

"""English verbs, in the base form that an imperative takes."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These read as advice wherever they stand, even among descriptions.
ADVISING = words("""
    adhere aim avoid beware consult ensure favor favour follow keep minimise minimize obey prefer prioritise prioritize
    refrain remember respect stick strive treat
""")

# At the start of a sentence these can hardly be anything but a verb.
PLAIN = ADVISING | words("""
    abandon abide accept accompany achieve acknowledge acquire activate adapt add adjust admit adopt advise align
    allocate allow alphabetize alter amend analyse analyze annotate announce anticipate apologise apologize append apply
    approve arrange ask assert assess assign assume attach augment authenticate authorize automate await be begin bind
    bring broaden bump calculate capitalise capitalize carry catch categorize centralise centralize choose cite clarify
    classify co-locate collaborate collect colocate combine communicate compare compile comply compose compress compute
    conclude configure confine confirm conform connect consider consolidate constrain construct consume continue
    contribute convert coordinate craft create customize deactivate debounce decide declare decompose decouple
    deduplicate defer define delegate delete deliver demonstrate deny depend deprecate derive describe deserialize
    destroy destructure detect determine develop diagnose disable disallow discard disclose discover discuss dispose
    distinguish divide do double-check edit elaborate eliminate embed embrace emit emphasise emphasize employ enable
    encapsulate enclose encode encourage encrypt enforce engage enhance enter enumerate err escalate establish evaluate
    examine exceed exclude execute exercise expand expect explain explore expose express extend extract fetch fill
    finalize find finish fold forbid force-push forget gather generalize generate get give go grep hard-code hardcode
    hide hoist hold honor honour identify ignore illustrate imitate implement improve include incorporate increase
    indicate infer inform inherit initialise initialize inject insert insist inspect install instantiate integrate
    interpret introduce invalidate invent investigate invoke involve isolate iterate justify lean learn leave let
    leverage listen localize locate look maintain make manage maximise maximize memoize mention migrate mimic modify
    modularize mutate navigate normalise normalize notify observe obtain offer omit operate opt optimise optimize
    organise organize overwrite parallelize parameterize parametrize parse paste pause pay perform persist pick populate
    postpone precede prepare prepend preserve prevent proceed produce prohibit promote propagate propose protect prove
    provide prune publish put qualify quantify raise reach read reapply rebase rebuild recall recheck recognize
    recommend recompile reconcile reconsider recover recreate redact redefine reduce refactor refer refine reflect
    reformat refuse regenerate reimplement reinstall reintroduce reject relax rely remain remind remove rename reorder
    reorganize repeat rephrase replace replicate represent reproduce require reread rerun resist resolve respond restart
    restate restore restrict restructure resume retain rethrow retrieve reuse reveal revert revise revisit rewrite
    rotate run sanitise sanitize satisfy save say scrub see seek select send serialize serve settle shorten show silence
    simplify simulate skim skip solve speak specify spell spend squash standardize stay steer stop strip submit
    substitute suggest summarise summarize supply suppress synchronize tackle tailor take teach tell terminate think
    throw tidy tighten translate trim truncate try turn understand undo unify uninstall unwrap uphold use utilise
    utilize validate verify wait warn weaken weigh widen wrap write
""")

# These are often nouns or adjectives too: "Test each fix" against "Test files live here".
AMBIGUOUS = words("""
    abort abstract access account act address alert alias anchor answer archive attempt audit back backport balance ban
    base batch benchmark block bound branch break budget build bundle bypass cache call cancel cap capture cast chain
    challenge change check checkout cherry-pick claim clean clear clone close code comment commit complete contact copy
    correct count cover critique cross-check cross-reference cut debug decorate default delay deploy design diff
    dispatch display document double download draft drive drop dump duplicate echo end escape estimate exit export
    factor fail fall file filter fix flag flatten flush focus force fork format forward frame free freeze gate grant
    group guard guess guide handle hash highlight hook import increment indent index inline instrument label land launch
    lead lift limit link lint list load lock log lower lowercase map mark mask match measure merge mirror mix mock model
    monitor mount move name narrow nest note number open order outline output override pad paginate pair pass patch
    phrase pin pipe place plan play point poll port post practice prefix present preview print probe process profile
    prompt provision pull push query question queue quote reason record redirect reference refresh register release
    reload render repair reply report request research reserve reset retry return review roll route scaffold scale scan
    schedule scope search secure seed separate sequence set setup shape share ship sign sketch sleep sort source spawn
    split stage start stash state step store stream structure stub study style subclass subscribe suffix support surface
    swallow swap switch sync tag talk target test thank throttle tie time toggle touch trace track transform trigger
    trust tune tweak type type-check typecheck update upgrade upload version view visit walk watch wire work yield
""")

VERBS = PLAIN | AMBIGUOUS

# Verbs that report a state. After a noun they show that the noun was the subject.
STATIVE = words("""
    are aren't belong belongs can can't cannot come comes consist consists contain contains could depend depends does
    doesn't exist exists follow follows go goes had happen happens has have include includes is isn't live lives may
    mean means might mirror mirrors must need needs occur occurs require requires reside resides shall should use uses
    was were will won't would
""")


def is_verb(word: str) -> bool:
    return word in VERBS or word.removeprefix("re-") in VERBS or word.removeprefix("auto-") in VERBS


def is_third_person(word: str) -> bool:
    stems = (word[:-1], word[:-2] if word.endswith("es") else "", f"{word[:-3]}y" if word.endswith("ies") else "")
    return word.endswith("s") and any(stem in VERBS for stem in stems)


def base_of_gerund(word: str) -> str | None:
    if not word.endswith("ing"):
        return None
    stem = word[:-3]
    doubled = stem[:-1] if stem[-1:] == stem[-2:-1] else ""
    return next((base for base in (stem, f"{stem}e", doubled) if is_verb(base)), None)

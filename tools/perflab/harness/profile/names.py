"""Makes C++ function names readable."""

import re

# Namespaces that say nothing: ours, the nameless one, Highway's targets, and library versions.
NOISE = re.compile(r"perflab|N_[A-Z0-9_]+|__cxx11|__1|_V2")
OPERATOR = re.compile(r"operator ?(\(\)|\[\]|<=>|<<=?|>>=?|->|[<>]=?|new|delete)")

# Round ones go first, since an expression in them may hold a lone < or >.
BRACKETS = (re.compile(r"\([^()]*\)"), re.compile(r"<[^<>]*>|\[[^\[\]]*\]"))


def readable(name: str, namespace: str = "") -> str:
    """Drops the return type, the arguments, the template arguments and the study's namespace."""
    text = re.sub(r"^cfree(?=@|$)", "free", name.replace("(anonymous namespace)::", ""))

    # Operators hold brackets that open nothing, so they are set aside first.
    operators = [found[0] for found in OPERATOR.finditer(text)]
    numbers = iter(range(len(operators)))
    text = OPERATOR.sub(lambda _: f"\0{next(numbers)}\0", text)

    for brackets in BRACKETS:
        while (shorter := brackets.sub("", text)) != text:
            text = shorter

    text = re.sub(r"\{lambda#\d+\}|\$_\d+|'lambda\d*'", "lambda", text)
    text = re.sub(r" (const|volatile|noexcept|&&?)(?=$|::| )", "", text).strip()
    if not text:
        return name.replace(";", ",")

    text = text.split()[-1].removeprefix(f"{namespace}::")
    text = re.sub(r"\0(\d+)\0", lambda found: operators[int(found[1])], text)

    *scopes, function = text.split("::")
    text = "::".join([*(scope for scope in scopes if not NOISE.fullmatch(scope)), function])
    return re.sub(r"\.(isra|constprop|part|cold)\b.*|@.*", "", text).replace(
        "lambda::operator()", "lambda"
    )

"""Stands in for the compiler in a project's build: wrapper.py SETTINGS FAMILY COMPILER WORD...

It adds a variant's flags after the project's own, and records each step with the files that it has
read. That works the same under every build system. It starts once for each call of the compiler, so
it imports little, and nothing of perflab.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from typing import Any

UNKNOWN = "unknown"
REFUSED = "refused"
"""The file that names an output outside the workspace, which variants would share."""

TAKE_A_VALUE = {
    *("-o", "-x", "-I", "-L", "-l", "-D", "-U", "-B", "-T", "-u", "-e", "-z", "-MF", "-MT", "-MQ"),
    *("-MJ", "-include", "-include-pch", "-imacros", "-isystem", "-iquote", "-idirafter"),
    *("-isysroot", "--sysroot", "-target", "-arch", "--param", "-mllvm", "-dumpdir", "-dumpbase"),
    *("-Xlinker", "-Xclang", "-Xassembler", "-Xpreprocessor", "-rpath"),
}
SOURCE = re.compile(r"\.(c|cc|cp|cpp|cxx|c\+\+|C|CPP|cppm|ixx|i|ii|s|S|sx)$")
HEADER = re.compile(r"\.(h|hh|hpp|hxx|H)$")
FOR_THE_LINKER = re.compile(
    r"-(l|L|Wl,|Xlinker|fuse-ld|z$|T$|s$|rdynamic|shared$|static|(no-)?pie$)"
)
INCLUDE_FOLDER = re.compile(r"-(?:I|isystem|iquote|idirafter)(.*)")

# These make no code, or only try the compiler out while a build is configured.
MAKE_NO_CODE = {"-E", "-M", "-MM", "-fsyntax-only", "-###", "--version", "-Wl,--version", "-Wl,-v"}
TRIAL = re.compile(r"conftest|CMakeTmp|CMakeScratch|CompilerId|meson-private|^/dev/|^-$")
IN_TEMPORARY_FOLDER = re.compile(r"(/var)?/tmp/(tmp\.\w+/)?[^/]+")

Argument = list[str]
"""An option with its value, or an input."""


def arguments_in(words: list[str]) -> list[Argument]:
    arguments: list[Argument] = []
    rest = iter(words)
    for word in rest:
        if word.startswith("@") and os.path.isfile(word[1:]):
            with open(word[1:], errors="surrogateescape") as file:
                arguments += arguments_in(shlex.split(file.read()))
        elif word.startswith("-o") and not word.startswith("-obj") and word != "-o":
            arguments.append(["-o", word[2:]])
        else:
            arguments.append([word, next(rest, "")] if word in TAKE_A_VALUE else [word])
    return arguments


def words_of(arguments: list[Argument]) -> list[str]:
    return [word for argument in arguments for word in argument]


def is_input(argument: Argument) -> bool:
    return not argument[0].startswith("-") or argument == ["-"]


def value_of(option: str, arguments: list[Argument]) -> str:
    return next((each[1] for each in reversed(arguments) if each[0] == option), "")


def without(options: set[str], arguments: list[Argument]) -> list[Argument]:
    return [each for each in arguments if each[0] not in options]


def state_of(path: str) -> str:
    """No program can set a file's change time back, as it can the modification time."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_ino} {status.st_size} {status.st_ctime_ns}"


class Compiler:
    def __init__(self, settings: dict[str, Any], family: str, command: list[str]) -> None:
        self._home: str = settings["home"]
        self._command = command
        self._launcher: list[str] = settings["launcher"]
        self._flags = arguments_in(settings[family]["always"])
        self._flags_for_code = arguments_in(settings[family]["for_code"])

    def run(self, words: list[str]) -> int:
        arguments = arguments_in(words)
        options = {each[0] for each in arguments}
        inputs = [each[0] for each in arguments if is_input(each)]
        names = [os.path.relpath(".", self._home), *inputs, value_of("-o", arguments)]
        is_link = not options & {"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"}

        if not inputs and not any(map(FOR_THE_LINKER.match, options)):
            return subprocess.call([*self._command, *words], close_fds=False)
        is_trial = any(map(TRIAL.search, names)) or IN_TEMPORARY_FOLDER.fullmatch(names[-1])
        if not inputs or options & MAKE_NO_CODE or is_trial:
            flags = self._flags if is_link else _for_compiling(self._flags)
            return subprocess.call([*self._command, *words, *words_of(flags)], close_fds=False)

        if is_link and not all(map(HEADER.search, inputs)):
            return self._compile_and_link(arguments)
        if len(inputs) == 1 or "-o" in options:
            return self._compile(arguments)

        flags = [each for each in arguments if not is_input(each)]
        return max(self._compile([*flags, [source]]) for source in inputs)

    def _compile_and_link(self, arguments: list[Argument]) -> int:
        """One after the other, so that the program can be linked again at little cost."""
        output = os.path.abspath(value_of("-o", arguments) or "a.out")
        flags = without({"-o", "-x"}, _for_compiling(arguments))
        linked: list[Argument] = []
        language: list[Argument] = []

        for argument in arguments:
            if argument[0].startswith("-x"):
                language = [] if argument[-1].endswith("none") else [argument]
            elif is_input(argument) and (language or SOURCE.search(argument[0])):
                name = f"{self._home}/objects/{_digest(output + argument[0])}.o"
                target = [["-MQ", value_of("-o", arguments)]] if _lacks_target(arguments) else []
                if status := self._compile(
                    [*flags, *target, ["-c"], *language, argument, ["-o", name]]
                ):
                    return status
                linked.append([name])
            else:
                linked.append(argument)
        return self._link(linked, output)

    def _compile(self, arguments: list[Argument]) -> int:
        source = next(each[0] for each in arguments if is_input(each))
        output = os.path.abspath(value_of("-o", arguments) or _usual_output(source, arguments))
        arguments = [*arguments, *_for_compiling([*self._flags, *self._flags_for_code])]
        step = self._begin(output, arguments, is_link=False)
        step["has_profile"] = os.path.exists(f"{os.path.splitext(output)[0]}.gcda")

        started = time.time_ns()
        options = {each[0] for each in arguments}
        rule = value_of("-MF", arguments) if "-MD" in options else ""
        if not rule and not any(each.startswith(("-M", "-Wp,-M")) for each in options):
            rule = f"{self._home}/tmp/{_digest(output)}.d"
            arguments = [*arguments, ["-MD"], ["-MF", rule]]

        command = [*self._launcher, *self._command, *words_of(arguments)]
        if status := subprocess.call(command, close_fds=False):
            return status

        read = [source, *_prerequisites(self._rule(rule, arguments))]
        self._end(step, [*read, *self._outside_include_folders(arguments)], started)
        return 0

    def _rule(self, file: str, arguments: list[Argument]) -> bytes:
        """Make's rule for the object. A build that asks for -MMD leaves some headers out."""
        if os.path.isfile(file):
            with open(file, "rb") as opened:
                return opened.read()

        plain = [each for each in arguments if not re.match(r"-(M|Wp,-M|[coS]$)", each[0])]
        command = [*self._command, *words_of(plain), "-M"]
        return subprocess.run(command, capture_output=True, check=False).stdout

    def _link(self, arguments: list[Argument], output: str) -> int:
        # Symbols change no code, and layouts and profiles need them.
        kept = without({"-s", "-Wl,-s", "-Wl,--strip-all"}, arguments)
        arguments = [*kept, *self._flags, *self._flags_for_code]
        step = self._begin(output, arguments, is_link=True)

        started = time.time_ns()
        command = [*self._command, "-Wl,--trace", *self._within_limit(words_of(arguments), output)]
        done = subprocess.run(command, stdout=subprocess.PIPE, close_fds=False, check=False)
        if done.returncode == 0:
            traced = re.split(r"[\n()]|^trace: ", os.fsdecode(done.stdout), flags=re.MULTILINE)
            named = [each[0] for each in arguments if is_input(each)]
            self._end(step, list(filter(os.path.isfile, {*traced, *named})), started)
        return done.returncode

    def _within_limit(self, words: list[str], output: str) -> list[str]:
        return in_file_if_long(words, f"{self._home}/tmp/{_digest(output)}.rsp")

    def _outside_include_folders(self, arguments: list[Argument]) -> list[str]:
        """A header that appears in one may be found in the place of another."""
        found = (INCLUDE_FOLDER.fullmatch("".join(each)) for each in arguments)
        return [each[1] for each in found if each and not self._is_within(each[1])]

    def _is_within(self, path: str) -> bool:
        return f"{os.path.realpath(path)}/".startswith(f"{self._home}/")

    def _begin(self, output: str, arguments: list[Argument], *, is_link: bool) -> dict[str, Any]:
        """Until a step has ended, nothing says that its output is current."""
        if not self._is_within(os.path.dirname(output)):
            with open(f"{self._home}/{REFUSED}", "wb") as file:
                file.write(os.fsencode(os.path.realpath(output)))
            sys.exit(1)

        step = {
            "output": output,
            "folder": os.getcwd(),
            "compiler": self._command,
            "words": words_of(arguments),
            "is_link": is_link,
            "inputs": {output: UNKNOWN},
        }
        self._save(step)
        return step

    def _end(self, step: dict[str, Any], inputs: list[str], started_ns: int) -> None:
        """A file that was saved during the step may have been read before that."""
        paths = [os.path.join(step["folder"], path) for path in inputs]
        states = {path: state_of(path) for path in paths}
        step["inputs"] = {
            path: UNKNOWN if state and int(state.split()[-1]) > started_ns else state
            for path, state in states.items()
        }
        step["state"] = state_of(step["output"])
        self._save(step)

    def _save(self, step: dict[str, Any]) -> None:
        path = f"{self._home}/steps/{_digest(step['output'])}"
        with open(f"{path}.tmp", "w") as file:
            json.dump(step, file)
        os.replace(f"{path}.tmp", f"{path}.json")


def in_file_if_long(words: list[str], path: str) -> list[str]:
    """The kernel limits the length of a command."""
    if sum(map(len, words)) < 100_000:
        return words

    with open(path, "w", errors="surrogateescape") as file:
        file.writelines(re.sub(r"([\s\\'\"])", r"\\\1", word) + "\n" for word in words)
    return [f"@{path}"]


def _for_compiling(arguments: list[Argument]) -> list[Argument]:
    return [each for each in arguments if not is_input(each) and not FOR_THE_LINKER.match(each[0])]


def _lacks_target(arguments: list[Argument]) -> bool:
    """Whether a rule for make is asked for, which would name the object and not the program."""
    options = {each[0] for each in arguments}
    return {"-MF", "-o"} <= options and not options & {"-MT", "-MQ"}


def _usual_output(source: str, arguments: list[Argument]) -> str:
    if HEADER.search(source):
        return f"{source}.gch"
    return os.path.splitext(os.path.basename(source))[0] + (".s" if ["-S"] in arguments else ".o")


def _prerequisites(rule: bytes) -> list[str]:
    first = os.fsdecode(rule).replace("\\\n", " ").partition("\n")[0].partition(": ")[2]
    names = re.findall(r"(?:\\.|\S)+", first)
    return [re.sub(r"\\([ #])", r"\1", name).replace("$$", "$") for name in names]


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def main(settings_file: str, family: str, compiler: str, *words: str) -> int:
    with open(settings_file) as file:
        settings = json.load(file)

    os.environ.pop("CCACHE_DISABLE", None)
    os.environ.update(settings["environment"])
    return Compiler(settings, family, json.loads(compiler)).run(list(words))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

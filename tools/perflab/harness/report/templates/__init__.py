"""The templates of the write-ups, the site and the flamegraphs."""

import functools

import jinja2

from perflab.harness.report import markdown


def template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("perflab.harness.report"),
        autoescape=jinja2.select_autoescape(["html.jinja", "svg.jinja"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(text=markdown.escape, code=markdown.code)
    return environment

"""Turn Markdown and LaTeX into HTML. MathML needs no typesetter, so it looks the same wherever it is shown."""

import re
from functools import lru_cache

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

REMEMBERED = 4096  # texts. The draws of one question share most of their sentences and formulas
# A sign that comes first, or after a bracket, a comma or an equals sign, belongs to its number and takes no space.
SIGN = re.compile(r'(&#x000(?:28|2C|3D);</mo>|"inline"><mrow>)<mo>(?=&#x02212;|&#x0002B;)')


@lru_cache(REMEMBERED)
def mathml(tex: str, display: bool = False) -> str:
    converted = SIGN.sub(r'\1<mo form="prefix">', convert(tex, display="block" if display else "inline"))
    return converted.replace(
        "<mi>log</mi>", '<mo lspace="0.17em" rspace="0.17em">log</mo>'
    )  # or it touches what follows


def _formula(tex: str, options: dict[str, bool]) -> str:
    return mathml(tex, options["display_mode"])


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_formula, double_inline=True)


@lru_cache(REMEMBERED)
def html(text: str) -> str:
    return _hidden_from_mathjax(MARKDOWN.render(text))


@lru_cache(REMEMBERED)
def inline_html(text: str) -> str:
    """With no paragraph round it."""
    return _hidden_from_mathjax(MARKDOWN.renderInline(text))


def _hidden_from_mathjax(rendered: str) -> str:
    return rendered.replace('class="math ', 'class="st-math ')

"""Turns Markdown and notebooks into pages that need no network: formulas become MathML, which browsers draw themselves."""

import html
import re
from collections import Counter

import jinja2
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

SHARED_STYLE = """nav{font:15px sans-serif;margin:.8em 0}nav a{color:#0072B2;margin-right:1.2em}
math{font-family:'Latin Modern Math','STIX Two Math','Cambria Math','DejaVu Math TeX Gyre',math}
math[display=block]{overflow-x:auto;overflow-y:hidden;margin:1em 0;padding:.3em 0}"""
PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>{title}</title>
<style>body{{font:16px/1.5 sans-serif;color:#222;max-width:54em;margin:1em auto;padding:0 1em;overflow-wrap:break-word}}
a{{color:#0072B2}}img{{max-width:100%}}dd{{margin:0 0 1em}}code{{font-size:.9em}}
pre{{background:#f4f4f4;padding:.7em;overflow-x:auto;font-size:13px}}table{{border-collapse:collapse;display:block;overflow-x:auto}}
td,th{{border:1px solid #ddd;padding:.3em .6em;text-align:left;vertical-align:top}}
{style}</style></head><body>
{body}
</body></html>
"""
# nbconvert's own page, without the three scripts that it fetches.
NOTEBOOK = """{% extends "index.html.j2" %}
{% block html_head_js %}{% endblock %}{% block html_head_js_mathjax %}{% endblock %}{% block html_head_js_mermaidjs %}{% endblock %}
{% block html_head_css %}<style>.highlight pre{white-space:pre-wrap !important}""" + SHARED_STYLE + "</style>{% endblock %}"


class Renderer(IPythonRenderer):
    """Jupyter's Markdown, with MathML in place of TeX."""

    def __init__(self, **options):
        super().__init__(escape=False, **options)

    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")


class ManualRenderer(Renderer):
    """The manual is also read on GitHub, so its headings get GitHub's anchors."""

    def __init__(self):
        super().__init__(exclude_anchor_links=True)
        self.seen = Counter()

    def heading(self, text: str, level: int, **attrs) -> str:
        anchor = re.sub(r"[^\w -]", "", html.unescape(re.sub("<[^>]*>", "", text)).lower()).replace(" ", "-")
        repeats = self.seen[anchor]
        self.seen[anchor] += 1
        return f'<h{level} id="{anchor}{f"-{repeats}" if repeats else ""}">{text}</h{level}>\n'


class NotebookExporter(HTMLExporter):
    @jinja2.pass_context
    def markdown2html(self, context, source):
        return MarkdownWithMath(renderer=Renderer(attachments=context.get("cell", {}).get("attachments", {}))).render(source)


def mathml(tex: str, display: str) -> str:
    # The converter knows "aligned" only by its older name, and stretches only one bar of a norm.
    plain = re.sub(r"\\[lr]Vert\b", r"\\|", re.sub(r"(\\(?:begin|end)\{align)ed\}", r"\1*}", tex))
    try:
        return convert(plain, display=display)
    except Exception:  # It has no common class for its errors.
        return f'<code class="tex">{html.escape(tex)}</code>'


def page(title: str, body: str) -> str:
    return PAGE.format(title=html.escape(title), body=body, style=SHARED_STYLE + HtmlFormatter().get_style_defs(".highlight"))


def of_markdown(text: str, name: str) -> str:
    return page(heading(text, name)[0], MarkdownWithMath(renderer=ManualRenderer()).render(text))


def of_notebook(notebook, name: str) -> str:
    exporter = NotebookExporter(raw_template=NOTEBOOK, exclude_input_prompt=True, exclude_output_prompt=True)
    return exporter.from_notebook_node(notebook, {"metadata": {"name": heading(first_markdown(notebook), name)[0]}})[0]


def first_markdown(notebook) -> str:
    return next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")


def heading(markdown: str, name: str) -> tuple[str, str]:
    """The title, and the first sentences below it as plain text."""
    top = re.search(r"^# (.*)\n*((?:[^\n|`#!].*\n?)*)", markdown, re.MULTILINE)
    if not top:
        return name, ""
    title, abstract = (re.sub(r"[*`]|\[([^]]*)\]\([^)]*\)", r"\1", part) for part in top.groups())
    return title, abstract

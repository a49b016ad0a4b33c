"""The API reference, from the signatures and numpydoc docstrings of the public names."""

import functools
import inspect
import re
import textwrap
from collections.abc import Iterator
from html import escape
from types import ModuleType
from typing import Any

import mistune

import mnc
from mnc.teaching.site._markdown import listing
from mnc.teaching.site._pages import Page
from mnc.teaching.site._sources import Sources

LISTS = {"Parameters", "Attributes", "Returns", "Yields", "Raises"}


def reference(sources: Sources) -> list[Page]:
    """Return a page for ``mnc`` and for each of its public subpackages."""
    everything = [getattr(mnc, name) for name in mnc.__all__]  # type: ignore[attr-defined]
    modules = [mnc, *filter(inspect.ismodule, everything)]
    addresses = {
        f"{module.__name__}.{name}": f"{module.__name__}.html#{name}"
        for module in modules
        for name in _public(module)
    }
    return [_module_page(module, addresses, sources) for module in modules]


def _public(module: ModuleType) -> dict[str, Any]:
    members = {name: getattr(module, name) for name in sorted(module.__all__, key=str.lower)}
    return {name: member for name, member in members.items() if not inspect.ismodule(member)}


class _Text(mistune.HTMLRenderer):
    """A docstring's prose, in which a public name between backticks is a link."""

    def __init__(self, module: str, addresses: dict[str, str]) -> None:
        super().__init__(escape=True)
        self.module, self.addresses = module, addresses
        self.html = mistune.Markdown(self)
        self.html.inline.rules.remove("emphasis")  # Stars and underscores belong to formulas.

    def codespan(self, text: str) -> str:
        code = super().codespan(text)
        address = self.addresses.get(text) or self.addresses.get(f"{self.module}.{text}")
        return f'<a href="{address}">{code}</a>' if address else code


def _module_page(module: ModuleType, addresses: dict[str, str], sources: Sources) -> Page:
    page = Page(f"api/{module.__name__}.html", "API")
    text, members = _Text(module.__name__, addresses), _public(module)
    parts = [page.heading(1, module.__name__), _docstring(module, text), '<dl class="index">']
    for name, member in members.items():
        summary = (inspect.getdoc(member) or "").partition("\n\n")[0] if callable(member) else ""
        parts.append(f'<dt><a href="#{name}"><code>{name}</code></a></dt>')
        parts.append(f"<dd>{text.html(summary) or 'A constant.'}</dd>")
    parts.append("</dl>")
    for name, member in members.items():
        parts.append(page.heading(2, f"<code>{name}</code>", name))
        if not callable(member):
            shown = sorted(member) if isinstance(member, dict | set | frozenset) else member
            parts.append(listing(textwrap.fill(repr(shown), 88), "python"))
            continue
        parts += [_signature(f"{module.__name__}.{name}", member), _docstring(member, text)]
        parts.append(sources.link(page, member))
        for label, method in _methods(member):
            parts.append(page.heading(3, f"<code>{name}.{label}</code>", f"{name}.{label}"))
            parts += [_signature(label, method) if callable(method) else ""]
            parts += [_docstring(method, text), sources.link(page, method)]
    page.body = "\n".join(parts)
    return page


def _methods(owner: Any) -> Iterator[tuple[str, Any]]:
    kinds = (property, functools.cached_property, classmethod, staticmethod)
    for name, member in vars(owner).items() if inspect.isclass(owner) else ():
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, kinds)):
            yield name, getattr(owner, name)


def _signature(name: str, function: Any) -> str:
    if inspect.isclass(function) and issubclass(function, Exception):
        return listing(f"class {name}({function.__bases__[0].__name__})", "python")
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    call = f"{name}{inspect.Signature([p for p in bare if p.name != 'self'])}"
    if signature.return_annotation not in (signature.empty, None):
        returned = inspect.formatannotation(signature.return_annotation).strip("'")
        call += " -> " + re.sub(r"\b(\w+\.)+", "", returned)
    lines = textwrap.fill(call, 88, subsequent_indent="    ", break_on_hyphens=False)
    return listing(lines, "python")


def _docstring(owner: Any, text: _Text) -> str:
    opening, *rest = re.split(r"(?m)^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(owner) or "")
    parts = [text.html(opening)]
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        parts.append(f"<h4>{title}</h4>")
        if title == "Examples":
            parts.append(listing(body.strip() + "\n", "pycon"))
        elif title in LISTS:
            parts.append("<dl>")
            for term, meaning in re.findall(r"(?m)^(\S.*)\n?((?:^(?: .*)?\n?)*)", body):
                parts.append(f"<dt><code>{escape(term)}</code></dt>")
                parts.append(f"<dd>{text.html(textwrap.dedent(meaning))}</dd>")
            parts.append("</dl>")
        else:
            parts.append(text.html(body))
    return "\n".join(map(str, parts))

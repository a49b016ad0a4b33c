"""TeX as MathML Core, the part of MathML that browsers set by themselves."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

OPERATOR_NAME = re.compile(r"[A-Za-z]{2,}")
# TeX gives these no room, and browsers much.
TIGHT = {"|", "‖", "/", "."}


def formula(tex: str, *, block: bool = False) -> str:
    """Return a formula's HTML."""
    if number := re.search(r"\\tag\{([^{}]*)\}", tex):
        tex = tex.replace(number[0], "") + rf"\qquad({number[1]})"
    # The converter knows this environment only by its outer name.
    tex = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", tex)
    tex = re.sub(r"(?<=\d)\{,\}(?=\d)", r"\\text{,}", tex)
    math = convert_to_element(tex, display="block" if block else "inline")
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        _adapt(element)
    for row in list(math.iter("mrow")):
        _space_operator_names(row)
        _keep_apart(row)
    mathml = tostring(math, encoding="unicode", short_empty_elements=False)
    # A span, since a formula may stand inside a paragraph.
    return f'<span class="formula">{mathml}</span>' if block else mathml


def _adapt(element: Element) -> None:
    text, variant = element.text or "", element.get("mathvariant", "normal")
    if variant != "normal":  # Browsers ignore the attribute: bold A is a character of its own.
        element.text = "".join(_styled(character, variant) for character in text)
    elif element.tag == "mi" and re.fullmatch("[Α-Ω]", text):
        element.set("mathvariant", "normal")
    elif text in ("⧵", ":"):
        element.tag, element.text = "mo", text.replace("⧵", "∖")  # Few fonts have the first.
    elif element.tag == "mo" and "minsize" in element.attrib:
        element.attrib |= {"stretchy": "true", "symmetric": "true", "lspace": "0", "rspace": "0"}
    elif element.tag == "mo" and (text in TIGHT or OPERATOR_NAME.fullmatch(text)):
        element.attrib |= {"lspace": "0", "rspace": "0"}
        if "fence" not in element.attrib:
            element.set("stretchy", "false")


def _styled(character: str, variant: str) -> str:
    name = unicodedata.name(character, "")
    letter = re.sub("LATIN |GREEK |LETTER ", "", name)
    style = variant.upper().replace("BOLD-", "BOLD ")
    # Letters that Unicode had before its mathematical alphabets, such as ℝ, lack the prefix.
    for candidate in (f"MATHEMATICAL {style} {letter}", f"{style} {letter}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character


def _space_operator_names(row: Element) -> None:
    """Keep "n ln n" from closing up."""
    spaced: list[Element] = []
    for child in row:
        if spaced and any(
            _is_name(one) and (other.tag not in ("mo", "mspace") or _is_name(other))
            for one, other in ((spaced[-1], child), (child, spaced[-1]))
        ):
            spaced.append(Element("mspace", width="0.167em"))
        spaced.append(child)
    row[:] = spaced


def _is_name(element: Element) -> bool:
    base = element[0] if element.tag in ("msub", "msup", "munder") else element
    return base.tag in ("mi", "mo") and bool(OPERATOR_NAME.fullmatch(base.text or ""))


def _keep_apart(row: Element) -> None:
    """Stop browsers from treating a sign and what surrounds it as one large sign."""
    for script in row.findall("msup") + row.findall("msub"):
        if "minsize" in script[0].attrib:  # Else the bracket of \Big)^2 stays small.
            base = Element("mrow")
            base.extend([script[0], Element("mi")])
            script[0] = base
    if len(row) and row[-1].tag == "mtext":  # Else a minus between two words gets no room.
        row.append(Element("mi"))

"""A report's advice as the page gives it: by its tabs and fields, where a story names commands and flags."""

import re

from fourfold.options import RECORDS
from fourfold.options.plans import PLAN_OPTIONS
from fourfold.render.blocks import Block, Paragraph
from fourfold.words import capitalised

_PLAN_TAB = "the calculator's Plan tab"
_FLAG = re.compile(r"(?<= )--([a-z-]+)")


def for_the_page(block: Block) -> Block:
    if not isinstance(block, Paragraph):
        return block
    text = re.sub(r"^fourfold plan\b", capitalised(_PLAN_TAB), block.text)
    text = re.sub(r"\bfourfold plan(?= --)", f"{_PLAN_TAB}, with", text)
    text = re.sub(r"\bfourfold plan\b", _PLAN_TAB, text)
    return block._replace(text=_FLAG.sub(_label, text))


def _label(flag: re.Match[str]) -> str:
    name = flag[1].replace("-", "_")
    record = RECORDS.get(name) or PLAN_OPTIONS.get(name)
    return f"“{record.label}”" if record else flag[0]

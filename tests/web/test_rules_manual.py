import re

from hearts.rules import PRESETS, Rules, parse_rules
from tests.support.servers import ROOT
from web.rule_names import HOUSE_RULES

PRESET_TABLE, OPTION_TABLE = (ROOT / "docs" / "rules.md").read_text().split("## Presets")[1].split("## Options")


def test_the_manual_defines_each_preset_as_the_code_does():
    rows = re.findall(r"^\| `(.+?)` \| (?:`(.+?)`)?", PRESET_TABLE, re.MULTILINE)
    assert {name: parse_rules(options) for name, options in rows} == PRESETS


def test_the_manual_lists_each_value_with_the_default_first():
    listed = {}
    for option, values in re.findall(r"^\|(?: `(\w+)`)? \| (`.+?) \|", OPTION_TABLE, re.MULTILINE):
        listed.setdefault(option or next(reversed(listed)), []).extend(re.findall("`(.+?)`", values))
    assert tuple(listed) == Rules.__struct_fields__
    assert all(listed[name] == list(rule.values) for name, rule in HOUSE_RULES.items())
    assert parse_rules(", ".join(f"{name}={values[0]}" for name, values in listed.items())) == Rules()

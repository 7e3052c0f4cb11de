"""The `# build:` comments."""

import pytest

from sim.compile.marks import read_marks
from sim.compile.stripping import parse


def marks_of(**sources):
    sources = {name.replace("_", "."): source for name, source in sources.items()}
    return read_marks(sources, {name: parse(source) for name, source in sources.items()})


def test_a_public_package_makes_its_modules_public_and_no_others():
    marks = marks_of(shop="# build: public", shop_till="", shopper="")
    assert [*map(marks.is_public, ("shop", "shop.till", "shopper"))] == [True, True, False]


def test_a_module_joins_the_unit_that_it_names():
    marks = marks_of(shop_till='"""A till."""\n\n# build: joins shop.front\n', shop_front="")
    assert marks.unit_of == {"shop.till": "shop.front"}


def test_an_overlay_takes_only_the_function_or_method_below_it():
    source = """
# build: overlay rare
def first(count: int) -> None:
    "A docstring, which the build drops."
def second(): pass
class Till:
    # build: overlay rarer
    def third(self): pass
    def fourth(self): pass
"""
    moved = marks_of(shop=source).overlay_of
    assert {node.name: moved[node] for node in moved} == {"first": "rare", "third": "rarer"}


@pytest.mark.parametrize(
    "source",
    [
        "# build: pubic",
        "# build:",
        "# build: public shop",
        "# build: joins",
        "# build: overlay\ndef ring(): pass",
        "# build: overlay rare\n\ndef ring(): pass",
        "# build: overlay rare\nclass Till: pass",
        "# build: overlay rare\n@property\ndef ring(): pass",
        "# build: overlay rare",
    ],
)
def test_a_mark_that_means_nothing_is_refused_with_its_line(source):
    with pytest.raises(ValueError, match="shop, line 2"):
        marks_of(shop="RATE = 3\n" + source)

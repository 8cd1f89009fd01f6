"""The guard on stored shapes catches each kind of break, and lets additions through."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct, field

from tests.released.schema import breaks, schema_of

Count = Annotated[int, Meta(ge=0, le=10)]
FIELDS = [("kind", Literal["a", "b"]), ("count", Count, 0), ("groups", tuple[int, ...], ())]


def schema(*fields, tag="Ask", **options):
    """With the fields deep inside a request."""
    inner = defstruct("Inner", fields, **options)
    middle = defstruct("Middle", [("inner", dict[str, tuple[inner | None, ...]])])
    return schema_of({"request": defstruct("Outer", [("middle", middle)], tag=tag)})


@pytest.mark.parametrize(
    "changed",
    [
        schema(*FIELDS[:2], ("targets", tuple[int, ...], ())),
        schema(*FIELDS[:2]),
        schema(*FIELDS[:2], ("groups", tuple[str, ...], ())),
        schema(*FIELDS[:2], ("groups", tuple[int, ...], (1,))),
        schema(FIELDS[0], ("count", Count), FIELDS[2]),
        schema(FIELDS[0], ("count", Annotated[int, Meta(ge=0, le=9)], 0), FIELDS[2]),
        schema(("kind", Literal["a"]), *FIELDS[1:]),
        schema(("new", int), *FIELDS),
        schema(*FIELDS, array_like=True),
        schema(*FIELDS, tag="Asked"),
    ],
    ids=lambda _: "",
)
def test_a_change_that_would_refuse_or_misread_old_data_is_a_break(changed):
    assert list(breaks(schema(*FIELDS), changed))


def test_additions_and_new_python_names_are_not():
    changed = schema(
        ("kind", Literal["a", "b", "c"]),
        ("count", Annotated[int, Meta(ge=0)] | None, 0),
        ("targets", tuple[int, ...], field(default=(), name="groups")),
        ("new", defstruct("New", [("needed", int)]) | None, None),
    )
    assert list(breaks(schema(*FIELDS), changed)) == []

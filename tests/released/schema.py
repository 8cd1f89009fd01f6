"""The shape of all that is stored as JSON, down to its innermost field, and what would break an older one."""

import msgspec
from msgspec import inspect

_LOWER_BOUNDS = ("ge", "gt", "min_length")
_UPPER_BOUNDS = ("le", "lt", "max_length")


def schema_of(stored_types):
    """Maps the path of each field, and of each value that it may hold, to its default or its bounds."""
    return dict(
        sorted(fact for name, each in stored_types.items() for fact in _facts(name, inspect.type_info(each)))
    )


def breaks(released, today):
    """Each way in which something stored under the released schema would now be refused or misread."""
    for path, was in released.items():
        now = today.get(path)
        if now is None:
            yield f"{path} has gone"
        elif "default" in was and now != was:
            yield f"{path} has another default, and defaults are not stored"
        elif _is_narrower(now, was):
            yield f"{path} takes fewer values"
    for path, now in today.items():
        if now.get("required") and path not in released and f"{path.rpartition('.')[0]}:object" in released:
            yield f"{path} is new, and has no default"


def _is_narrower(now, was):
    return any(bound in now and now[bound] > was.get(bound, float("-inf")) for bound in _LOWER_BOUNDS) or any(
        bound in now and now[bound] < was.get(bound, float("inf")) for bound in _UPPER_BOUNDS
    )


def _facts(path, info):
    bounds = {
        bound: value
        for bound in (*_LOWER_BOUNDS, *_UPPER_BOUNDS)
        if (value := getattr(info, bound, None)) is not None
    }
    match info:
        case inspect.Metadata():
            yield from _facts(path, info.type)
        case inspect.UnionType():
            for each in info.types:
                yield from _facts(path, each)
        case inspect.LiteralType():
            yield from ((f"{path}={value}", {}) for value in info.values)
        case inspect.StructType() | inspect.NamedTupleType():
            yield from _fields(path, info)
        case inspect.TupleType():
            for index, each in enumerate(info.item_types):
                yield from _facts(f"{path}[{index}]", each)
        case inspect.CollectionType():
            yield f"{path}:array", bounds
            yield from _facts(f"{path}[]", info.item_type)
        case inspect.DictType():
            yield from _facts(f"{path}{{key}}", info.key_type)
            yield from _facts(f"{path}{{value}}", info.value_type)
        case _:
            yield f"{path}:{type(info).__name__.removesuffix('Type').lower()}", bounds


def _fields(path, info):
    yield f"{path}:object", {}
    if getattr(info, "tag", None):
        yield f"{path}.{info.tag_field}={info.tag}", {}
    by_position = getattr(info, "array_like", True)
    for index, field in enumerate(info.fields):
        inner = f"{path}.{index} {field.encode_name}" if by_position else f"{path}.{field.encode_name}"
        if field.required:
            yield inner, {"required": True}
        else:
            default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            yield inner, {"default": msgspec.json.encode(default).decode()}
        yield from _facts(inner, field.type)

"""Spells the values of rule keywords as the command's flags take them."""

import numbers
import os
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from . import _native


def rule_texts(
    game: str, rules: Mapping[str, object], others: Iterable[str] = ()
) -> list[tuple[str, str]]:
    """Each rule's flag with a text, as often as the flag would be repeated.

    `others` are the keywords that are no rules, from which a misspelt one gets its hint.
    """
    if not isinstance(game, str):
        raise TypeError(f"game must be 'battleships', 'ludo' or 'pix', not {game!r}")
    try:
        flags = {name.replace("-", "_"): (name, form) for name, form in _native.flags(game)}
    except ValueError as error:
        raise ValueError(f"invalid game: {error}") from None
    texts = []
    for keyword, value in rules.items():
        if keyword not in flags:
            alike = get_close_matches(keyword, [*flags, *others], n=1)
            hint = f". Did you mean {alike[0]!r}?" if alike else ""
            raise TypeError(
                f"unexpected keyword {keyword!r}: the rules of {game} are {', '.join(flags)}{hint}"
            )
        if value is not None:
            name, form = flags[keyword]
            texts += [(name, text) for text in _texts(keyword, form, value)]
    return texts


def _texts(keyword: str, form: str, value: object) -> list[str]:
    if form == "N" and isinstance(value, range) and value:
        low, high = sorted([value[0], value[-1]])
        return [f"{low}..{high}:{abs(value.step)}"]
    if form == "NAME=FILE" and isinstance(value, Mapping):
        value = [f"{name}={spelled(keyword, path)}" for name, path in value.items()]
    values: list[object] = [value] if isinstance(value, Mapping) else listed(value)
    if not values:
        raise ValueError(f"invalid {keyword}: the list is empty")
    # Where one value is itself a list, only a list of such values is a sweep.
    if form == "A,B,...":
        is_one = all(isinstance(one, numbers.Real) for one in values)
        return [joined(keyword, one) for one in ([values] if is_one else values)]
    if form == "A:B,...":
        is_one = all(_is_pair(one) for one in values)
        return [_pairs(keyword, one) for one in ([values] if is_one else values)]
    return [spelled(keyword, one) for one in values]


def _is_pair(value: object) -> bool:
    parts = listed(value)
    is_two_numbers = len(parts) == 2 and all(isinstance(part, numbers.Real) for part in parts)
    return is_two_numbers and not isinstance(value, Mapping)


def _pairs(keyword: str, value: object) -> str:
    pairs = listed(value.items() if isinstance(value, Mapping) else value)
    return ",".join(joined(keyword, pair, ":") for pair in pairs) or "none"


def listed(value: object) -> list[object]:
    """The items of a list, tuple, array or the like, or else a list of the one value."""
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return list(value) if is_many else [value]  # type: ignore[call-overload]


def joined(keyword: str, value: object, separator: str = ",") -> str:
    """One value or several, as one text."""
    return separator.join(spelled(keyword, part) for part in listed(value))


def spelled(keyword: str, value: object) -> str:
    """One value as it would be typed."""
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, numbers.Real):
        return str(value)
    raise TypeError(f"{keyword} takes numbers or words, not {value!r}")

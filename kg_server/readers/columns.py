"""Which columns hold the text, the id, the asset, the date and the cost."""

import re
from dataclasses import dataclass, replace
from statistics import fmean

from graph_schema.plain.errors import KgError, near_match, quoted
from graph_schema.plain.names import normalise
from kg_server.readers.table import Table

_PROSE = re.compile(r"[^\W\d_\u4e00-\u9fff]{2,}|[\u4e00-\u9fff]{2}")


@dataclass(frozen=True)
class Roles:
    """Column names. Those that are left empty are chosen from the table."""

    text: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    asset: str = ""
    date: str = ""
    cost: str = ""


def choose_roles(table: Table, given: Roles, notes: list[str]) -> Roles:
    """The roles with the table's own spelling. A column named as a role has it by default."""
    spelt = {normalise(name): name for name in table.columns}

    def find(name: str, role: str) -> str:
        if name in table.columns or not name:
            return name or spelt.get(role, "")
        if normalise(name) not in spelt:
            raise KgError(
                f'{table.name} has no column "{name}"{near_match(name, table.columns)}. '
                f"Its columns are {quoted(table.columns)}; choose with --{role}-column."
            )
        return spelt[normalise(name)]

    def several(names: tuple[str, ...], role: str) -> tuple[str, ...]:
        return tuple(filter(None, (find(name, role) for name in names or [""])))

    roles = Roles(
        several(given.text, "text"),
        several(given.id, "id"),
        *(find(getattr(given, role), role) for role in ("asset", "date", "cost")),
    )
    if roles.text:
        return roles
    text = _text_column(table, roles)
    notes.append(f'{table.name}: the text is taken from "{text}"; --text-column chooses others.')
    return replace(roles, text=(text,))


def _text_column(table: Table, roles: Roles) -> str:
    """The one column of varied prose. If there are several, the user must say."""
    prose = {}
    for name, cells in table.columns.items():
        if name not in (*roles.id, roles.asset, roles.date, roles.cost) and cells:
            sample = cells[:: max(1, len(cells) // 1000)]
            # A category has words too, but the same few again and again.
            distinct = {cell for cell in sample if isinstance(cell, str)}
            words = [len(_PROSE.findall(cell)) for cell in distinct]
            if words and fmean(words) >= 1.5:
                prose[name] = sum(words)
    likely = [name for name, words in prose.items() if words * 5 >= max(prose.values())]
    if len(likely) == 1 or len(table.columns) == 1:
        return next(iter(likely or table.columns))
    raise KgError(
        f"{table.name} does not show which column holds the text. The candidates are "
        f"{quoted(likely or table.columns)}; choose one or more with --text-column."
    )

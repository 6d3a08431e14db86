"""Which columns hold the text, the id, the asset, the date and the cost."""

import re
from dataclasses import dataclass
from statistics import fmean

from graph_schema.plain.document import Cell
from graph_schema.plain.errors import KgError, near_match, quoted
from graph_schema.plain.names import normalise
from kg_server.readers.cells import DAY, NUMBER, mostly
from kg_server.readers.headers import ALWAYS, LEADING, ROLES, TEXT, fits
from kg_server.readers.table import Table, cell_text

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
    chosen, doubts = {}, []
    taken = {*roles.text, *roles.id, roles.asset, roles.date, roles.cost}
    for role in (role for role in ROLES if not getattr(roles, role)):
        found, doubt = _usual_column(table, role, taken)
        doubts += [f" No {role} was chosen, as {doubt}."] if doubt else []
        if found:
            chosen[role] = [found]
            taken.add(found)
    if not roles.text:
        chosen = {"text": _text_columns(table, taken)} | chosen
    if chosen or doubts:
        said = ", ".join(f"the {role} from {quoted(names)}" for role, names in chosen.items())
        options = f"--{next(iter(chosen), 'id')}-column and the like choose otherwise."
        notes.append(f"{table.name}:{f' took {said}.' * bool(said)}{''.join(doubts)} {options}")
    return Roles(
        roles.text or tuple(chosen["text"]),
        roles.id or tuple(chosen.get("id", ())),
        *(getattr(roles, r) or "".join(chosen.get(r, ())) for r in ("asset", "date", "cost")),
    )


def _usual_column(table: Table, role: str, taken: set[str]) -> tuple[str, str]:
    """The one column whose name and cells suit the role, or else why one that might is not it."""
    doubt = ""
    for pattern in ROLES[role]:
        named = [name for name in table.columns if name not in taken and fits(name, pattern)]
        suited = [name for name in named if _suits(role, table.columns[name])]
        if len(suited) == 1:
            return suited[0], ""
        if suited:
            return "", f"{quoted(suited)} fit equally"
        if named and role == "id":
            doubt = f"{quoted(named[:1])} has empty or repeated cells"
    return "", doubt


def _suits(role: str, cells: list[Cell]) -> bool:
    if role == "id":
        return len({cell_text(cell) for cell in cells} - {""}) == len(cells)
    if role == "asset":
        return bool(_sample(cells))
    return mostly(DAY if role == "date" else NUMBER, _sample(cells))


def _text_columns(table: Table, taken: set[str]) -> list[str]:
    """The columns with the usual names of a text's parts, or else the one of varied prose."""
    free = {name: _sample(cells) for name, cells in table.columns.items() if name not in taken}
    words = {
        name: [len(_PROSE.findall(cell)) for cell in set(cells) if isinstance(cell, str)] or [0]
        for name, cells in free.items()
    }
    parts = {name: at for at, part in enumerate(TEXT) for name in free if fits(name, part)}
    # A category has words too, but the same few again and again.
    varied = [n for n in parts if parts[n] < ALWAYS or len(words[n]) > len(free[n]) / 10]
    named = [name for name in varied if fmean(words[name]) >= 0.5]
    prose = {name: sum(words[name]) for name in free if fmean(words[name]) >= 1.5}
    likely = [name for name, count in prose.items() if count * 5 >= max(prose.values())]
    if named and (parts[named[0]] < LEADING or set(likely) <= set(parts)):
        return named
    if len(likely) == 1 or len(table.columns) == 1:
        return likely or list(table.columns)
    if leading := [name for name in parts if parts[name] < LEADING and any(words[name])]:
        return leading
    raise KgError(
        f"{table.name} does not show which column holds the text. The candidates are "
        f"{quoted(likely or table.columns)}; choose one or more with --text-column."
    )


def _sample(cells: list[Cell]) -> list[Cell]:
    filled: list[Cell] = [cell for cell in cells if cell is not None]
    return filled[:: max(1, len(filled) // 1000)]

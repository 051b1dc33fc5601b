"""Step 3: a first guess at what each column holds, and at which rows hold no team that is coming."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from core.errors import N_, Phrase
from core.roster import refusals, words
from core.roster.cells import STRUCK, excerpt, fold, is_name, members, take_apart
from core.roster.headings import Heading, Kind, find_header, heading, is_header, strength
from core.roster.model import NOT_A_TEAM, TITLE, TWO_PLAYERS, Choice, Role, Row

Columns = list[list[str]]  # The filled cells of each.
_PEOPLE = (Role.PLAYER_1, Role.PLAYER_2, Role.PLAYERS, Role.FIRST_NAME)
_NOT_HEADINGS = N_("Line {0} was read as a team, not as headings.")
_TICKS = Phrase(N_("A tick beside a team wasn't read as paid, since the list doesn't say what it means."))


def first_guess(rows: Sequence[Row]) -> Choice:
    top = find_header(rows)
    header, start = (Row(-1, ()), 0) if top is None else (rows[top], top + 1)
    above = {row.line: NOT_A_TEAM for row in rows[: top or 0] if sum(map(is_name, row.cells)) > 2}
    if header.line > 0 and rows[start:] and is_header(rows[start]):
        under = zip_longest(header.cells, rows[start].cells, fillvalue="")
        header, start = replace(header, cells=tuple(low or high for high, low in under)), start + 1
    body = [row for row in rows[start:] if len(row.filled) > 1 and not is_header(row)] or rows[start:]
    width = max((len(row.cells) for row in rows), default=0)
    columns = [[row[column] for row in body if row[column]] for column in range(width)]
    choice = Choice((Role.SKIP,) * width, {}, header)
    choice = _by_cells(choice, columns, body) if top is None else _by_headings(choice, columns)
    choice = _with_team_numbers(_with_paid(choice, columns), columns)
    titles = {row.line: TITLE for row in rows[:start]}
    return replace(choice, left_out=titles | above | _left_out(rows[start:], choice))


def _most(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)


def _is_about_the_fee(cell: str) -> bool:
    return bool(words.ABOUT_THE_FEE.search(fold(cell)))


def _is_remark(cell: str) -> bool:
    return bool(words.STATUS.fullmatch(fold(cell))) or (
        _is_about_the_fee(cell) and not members(cell, commas=False)[1:]
    )


def _holds_two(cells: Sequence[str]) -> bool:
    return _most(lambda cell: len(members(cell)) == 2, cells)


def _in_twos(cells: Sequence[str]) -> bool:
    """As a team's name is, in a list with a row for each player."""
    counts = list(Counter(map(fold, cells)).values())
    return counts.count(2) * 2 >= len(counts) > 0


def _by_cells(choice: Choice, columns: Columns, body: Sequence[Row]) -> Choice:
    named = [column for column, cells in enumerate(columns) if sum(map(is_name, cells)) * 3 >= len(cells) > 0]
    named = [column for column in named if not _most(_is_remark, columns[column])]
    roles, twos = [Role.TEAM, Role.PLAYER_1, Role.PLAYER_2], [_holds_two(columns[c]) for c in named]
    doubts = [Phrase(_NOT_HEADINGS, (row.line,)) for row in body[:1] if strength(row)]
    if twos in ([True], [True, False], [False, True]):
        roles = [Role.PLAYERS if two else Role.TEAM for two in twos]
    elif len(named) == 2 and (not _in_twos(columns[named[0]]) or _in_twos(columns[named[1]])):
        roles = roles[1:]
        doubts.append(Phrase(TWO_PLAYERS, (body[0].line, *(excerpt(columns[c][0]) for c in named))))
    elif len(named) > 3:
        line = next(row.line for row in body if row[named[3]])
        choice = replace(choice, unclear=refusals.UnclearColumns(line=line, count=len(named)))
    return choice.with_roles(dict(zip(named, roles, strict=False)), *doubts)


def _by_headings(choice: Choice, columns: Columns) -> Choice:
    header, found = choice.headings, _trusted(choice.headings, columns)
    of = {kind: [column for column, known in found.items() if known.kind is kind] for kind in Kind}
    teams, names, players, shared = of[Kind.TEAM], of[Kind.NAME], of[Kind.PLAYER], of[Kind.PLAYERS]
    lasts = of[Kind.LAST_NAME]
    for column in of[Kind.PAIR]:
        people, cells = names + players, columns[column]
        is_beside = len(people) == 1 and (people[0] < column or len(cells) == len(columns[people[0]]))
        if is_beside and _most(is_name, cells) and not _in_twos(cells):
            players.append(column)
            found[column] = Heading(Kind.PLAYER, "partner")
        else:
            (teams if people or shared or not _holds_two(cells) else shared).append(column)
    is_own = lasts or any(fold(header[column]).startswith(("your", "tu ", "first")) for column in names)
    if not teams and len(names) == 1 and (shared or len(players) > 1) and not is_own:
        teams, names = names, []
    if {found[column].who for column in players} >= {"1", "2"}:
        # Any other name is whoever filled the form in.
        names, shared, players = [], [], [column for column in players if found[column].who.isdigit()]
        lasts = [c for c in lasts if found[c].who.isdigit() or (c > min(players) and not found[c].who)]
    # A heading merged over two columns is saved in the first only.
    shared += [column + 1 for column in shared[-1:] if not header[column + 1]]
    kept = {Role.TEAM: teams, Role.PLAYERS: shared, Role.LAST_NAME: lasts, Role.PAID: of[Kind.PAID]}
    roles = {column: role for role in kept for column in kept[role]}
    for place, column in enumerate(sorted(names + players, key=lambda column: (found[column].who, column))):
        has_last = any(found[c].who == found[column].who or c == column + 1 for c in lasts)
        roles[column] = Role.FIRST_NAME if has_last else Role.PLAYER_2 if place else Role.PLAYER_1
    return choice.with_roles(roles | dict.fromkeys(of[Kind.TEAM_NUMBER], Role.TEAM_NUMBER))


def _trusted(header: Row, columns: Columns) -> dict[int, Heading]:
    """A form's question counts only if it has names under it, and no plainer heading has its part."""
    found = {column: known for column, cell in enumerate(header.cells) if (known := heading(cell))}
    taken = {known[:2] for known in found.values() if known.is_sure}
    for column, known in list(found.items()):
        has_names = _most(is_name, cells := columns[column]) and len(set(cells)) * 3 > len(cells)
        if known.is_sure or known.kind is Kind.PAID or (has_names and known[:2] not in taken):
            taken.add(known[:2])
        else:
            del found[column]
    return found


def _with_paid(choice: Choice, columns: Columns) -> Choice:
    """Where no heading asks who has paid, remarks may say."""
    mentions = {column: sum(map(_is_about_the_fee, columns[column])) for column in choice.columns(Role.SKIP)}
    if choice.columns(Role.PAID):
        return choice
    if any(mentions.values()):
        return choice.with_roles({max(mentions, key=mentions.__getitem__): Role.PAID})
    has_ticks = any(set(cell) & set(words.TICKS) for column in mentions for cell in columns[column])
    return choice.with_roles({}, _TICKS) if has_ticks and choice.headings.line <= 0 else choice


def _with_team_numbers(choice: Choice, columns: Columns) -> Choice:
    """With a row for each player, a slot or an order says who are partners."""
    for column in sorted(choice.columns(Role.SKIP), key=lambda c: not _most(words.SLOT.match, columns[c])):
        cells, title, known = columns[column], choice.headings[column], heading(choice.headings[column])
        is_slot = _most(words.SLOT.match, cells)
        lacks_team = len(choice.columns(*_PEOPLE, Role.TEAM, Role.TEAM_NUMBER)) == 1
        if lacks_team and _in_twos(cells) and (is_slot or (title and not known) or title.endswith("#")):
            doubt = Phrase(N_("Players with the same “{0}” were put in one team."), (excerpt(title),))
            choice = choice.with_roles({column: Role.TEAM_NUMBER}, *[doubt] * (not is_slot))
    return choice


def _left_out(rows: Sequence[Row], choice: Choice) -> dict[int, Phrase]:
    has_headings = choice.headings.line > 0
    reasons, section, outside = {}, None, _outside(rows, has_headings)
    for row in rows:
        # Past its third cell, a typed line has only remarks.
        names = list(filter(is_name, row.cells if choice.headings.line else row.cells[:3]))
        first, alone = fold(row.filled[0]), fold(names[0]) if len(names) == 1 else ""
        is_title = is_header(row) or (row is rows[0] and alone and strength(row) and not has_headings)
        if words.OUT_HEADING.fullmatch(alone):
            section = Phrase(N_("Listed under “{0}”"), (excerpt(names[0].strip(" :*-=")),))
            reasons[row.line] = TITLE
        elif words.IN_HEADING.fullmatch(alone):
            section, reasons[row.line] = None, TITLE
        elif is_title or (names and all(words.TOTAL.fullmatch(fold(name)) for name in names)):
            reasons[row.line] = TITLE
        elif row.is_chatter or (words.NOTE.match(first) and (alone or first.startswith(("# ", "// ")))):
            reasons[row.line] = NOT_A_TEAM
        elif reason := section or _marked_out(row, choice) or (NOT_A_TEAM if row.line in outside else None):
            reasons[row.line] = reason
    return reasons


def _outside(rows: Sequence[Row], has_headings: bool) -> set[int]:
    """The lines before and after the list, which are unlike it."""
    full = [
        row.line for row in rows if (len(row.filled) if has_headings else sum(map(is_name, row.cells))) > 1
    ]
    bullets, gaps = [r.line for r in rows if r.has_bullet], [r.line for r in rows[1:] if r.after_gap]
    if len(bullets) > 1 and len(bullets) * 2 >= len(full or rows):
        return {r.line for r in rows if r.line < bullets[0] or not (r.has_bullet or r.line in full)}
    if len(full) * 2 >= len(rows) > 0:
        end = next((line for line in gaps if line > full[-1]), None)
        return {r.line for r in rows if (r.line < full[0] and not has_headings) or (end and r.line >= end)}
    above = {row.line for row in rows if len(gaps) == 1 and row.line < gaps[0] and not has_headings}
    return above if len(above) < 4 and len(above) * 2 < len(rows) else set()


def _marked_out(row: Row, choice: Choice) -> Phrase | None:
    for columns in (choice.columns(Role.TEAM), choice.columns(*_PEOPLE)):
        if (names := [row[c] for c in columns if row[c]]) and all(map(STRUCK.fullmatch, names)):
            return Phrase(N_("Struck out"))
    for column, (role, cell) in enumerate(zip(choice.roles, row.cells, strict=False)):
        said = fold(cell if role in (Role.SKIP, Role.PAID) else " ".join(take_apart(cell)[1]))
        title = fold(choice.headings[column])
        # In much of Latin America, a fee that is "cancelado" is paid.
        is_fee = said.startswith("cancelad") and title.startswith(("pag", "cuota"))
        if said.count(" ") < 6 and "@" not in said and words.OUT.search(said) and not is_fee:
            return Phrase(N_("Marked “{0}”"), (excerpt(cell),))
        is_out = words.OUT.search(title) and words.YES.fullmatch(said)
        if is_out or (words.COMING.search(title) and words.NO.fullmatch(said)):
            return Phrase(N_("Marked “{0}”"), (f"{excerpt(choice.headings[column])} {excerpt(cell)}",))
    return None

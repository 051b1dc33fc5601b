"""What lists say about their teams, in English and Spanish. Most patterns are for `fold`ed text."""

import re

TICKS = "✅✔✓☑💰💵💲"
_PAID = r"(ya )?(paid( in full)?|pd|pagad[oa]s?|pago|pagaron|abonad[oa])"
_YES = rf"(y|yes|si|s|true|verdadero|x|1|[{TICKS}]\ufe0f?)"
# Only these, and nothing besides, say that a team has paid. No list of the ways to deny it could be whole.
PAID = re.compile(rf"({_PAID}[ .!]*)+")
PAID_OR_YES = re.compile(rf"(({_PAID}|{_YES})[ ,.!]*)+")
ABOUT_THE_FEE = re.compile(
    r"\b((un)?paid|pd|pay(s|ing|ment)?|owes?|pag(ad[oa]s?|[oa]|an|aron|ar|aran?)|abonad[oa]|deben?)\b(?!@)"
)
# A heading with any other word, such as "Not paid", may turn a yes round.
ASKS_IF_PAID = re.compile(
    r"\d+|have|has|did|you|they|already|entry|registration|dues|received|confirmed|made|yet"
    r"|ya|han?|inscripcion|recibido|realizado|confirmado"
)
YES = re.compile(rf"({_YES}|ok)(\W.*)?")
NO = re.compile(r"(n|no|false|falso|0)(\W.*)?")
STATUS = re.compile(
    r"confirm\w+|attending|going|registered|pending|pendiente|inscrit[oa]|wait.?list\w*|withdrawn"
)
COMING = re.compile(r"\b(attending|attend|going|coming|rsvp|asist(e|es|ira|iras|encia)|vienes?)\b")
OUT = re.compile(
    r"(?<!not )(?<!no )(?<!partially )\b(refunded|cancell?ed|wait.?list(ed)?|waiting list|withdr[ae]wn?"
    r"|dropped|declined|rejected|void(ed)?|deleted|not (attending|going|coming|playing)|can't \w+"
    r"|(reembolsad|devuelt|cancelad|anulad|retirad|rechazad)[oa]s?|(lista de|en) espera|cancel(o|aron)"
    r"|(de |^)baja|se retir\w+|no (asist|vien|van?\b|pued|jueg)\w*|^(out|reserves?|reservas?|suplentes?)$)\b"
)
OUT_HEADING = re.compile(
    r"\W*(wait(ing)?.?list(ed)?|waiting|reserves?|stand.?by|alternates|subs|substitutes|maybes?|out"
    r"|cancell(ed|ations)|dropped( out)?|withdrawn|refunded|not (going|coming|attending)|can't (make it|come)"
    r"|(lista de |en )?(espera|reservas?|suplentes?)|bajas|(cancelad|retirad)[oa]s|no (van|vienen|pueden))"
    r"( teams| list| ?\(.*|:.*)?[\W\d]*"
)
IN_HEADING = re.compile(r"\W*(confirm\w+|going|in|teams|equipos|parejas|inscrit[oa]s|titulares)[\W\d]*")
_COUNTED = r"(teams|players|pairs|rows|entries|responses|paid|equipos|parejas|jugadores|pagado|inscrit[oa]s)"
TOTAL = re.compile(
    rf"((grand |sub)?total(s|es)?|count|sum|suma)( (de |of )?{_COUNTED}| general)?[\W\d]*+{_COUNTED}?\W*"
    rf"|\W*(\w+ )?\d+ {_COUNTED}\b.{{0,25}}|{_COUNTED}[\W\d]*"
)
NOTE = re.compile(
    r"#(?!\d)|//|(sent from|enviado desde|generated|generado|exported|exportado) |(page|pagina) \d"
    r"|\W*(notes?|notas?|source|fuente|(last )?updated|actualizado|date|time|place|where|when|fee|entry|cost"
    r"|prizes?|contact|info|fecha|hora|lugar|costo|cuota|precio|inscripcion|premios?|contacto) ?:"
)
# For text as it was typed: found in a message, and never in a person's name.
CHATTER = re.compile(
    r"[!<¡¿]|\?(?!\w)|\d:\d\d|(\S+ ){7}|\b(I|[Ww]e|you|us|me|my|is|are|at|to|for|of|in|this|[Pp]lease"
    r"|[Tt]hanks|[Bb]ring|[Yy]o|que|para|por|en|es|una?|hay|[Nn]os|se|[Gg]racias|[Hh]ola)(?=[ ',’]|$)"
)
SLOT = re.compile(r"(?i)(team|equipo|pareja|pair|table|mesa|slot) ?#?(\d+|\b[a-z]\b)")
IN_HEADINGS = {
    "team": "team teams teamname equipo equipos squad",
    "pair": "pareja parejas pair pairs dupla duplas duo couple",
    "player": "player jugador jugadora member miembro integrante participant participante person p j speaker "
    "attendee asistente captain capitan capitana",
    "players": "players jugadores jugadoras members miembros integrantes participants participantes",
    "partner": "partner teammate companero companera guest acompanante",
    "name": "name names nombre nombres first firstname given givenname forename fullname playername",
    "last": "last lastname surname family familyname apellido apellidos paterno materno",
    "your": "your tu su te",
    "1": "1 one uno a primer primero primera",
    "2": "2 two dos b second segundo segunda",
    "3": "3 three tres third 4 four",
    "number": "no n num number numero nro id",
    "paid": "paid pagado pagada pago pagaron payment abonado",
    "fee": "fee cuota amount status estado",
    "other": "timestamp time date fecha hora marca email mail correo phone tel telefono celular movil mobile "
    "cell whatsapp notes notas comments comentarios observaciones seed electronico temporal checked table "
    "mesa club city ciudad age edad address direccion substitute suplente contact contacto buyer comprador "
    "size talla method metodo forma type tipo emergency gender due",
    "": "of the s full what is and enter please de del la el los las completo cual es y o in st nd rd er do",
}

"""What people call their label columns, id columns, dates, comments and totals."""

import re
import unicodedata
from collections.abc import Iterable

from .words import key

_OUTCOMES = re.compile(
    r"labels?|targets?|outputs?|outcome|desired|expected|diagnosis|survived|pass(ed)?|admitted|approved"
    r"|churn|salida|saida|sortie|ausgabe|etiqueta|rotulo|метка|выход|标签|输出|ラベル|정답"
)
_KINDS = re.compile(
    r"class(es|e|ification)?|clase|klasse|species|especie|espece|variety|result(ado|at)?"
    r"|ergebnis|класс|результат|类别|分类|结果"
)
_HINTS = re.compile(
    r"out|category|categori[ae]|type|kind|group|status|decision|answer"
    r"|response|play|quality|labell?ed|admit|purchased|bought|placed|granted|accepted|hired|spam|fraud"
)
_GATES = re.compile(r"(\w\d? )?(n?and|x?n?or)( \w\d?| gate)?")
_IDS = re.compile(
    r"(.+ )?(id|uuid)|id .+|#|(row|serial|sample code|s|sl|sr) (no|number)|unnamed 0|rownames"
    r"|matricul[ae]|matrikel(nummer| nr)?|s ?n|(s|sl|sr|roll)no|(roll|reg|registration|admission) (no|number)"
    r"|(student|pupil|patient|candidate|customer|employee|account) (no|nr|num|number|code)"
    r"|serial|lp|序号|编号|学号|番号|번호"
)
_COUNTERS = re.compile(
    r"(.+ )?(no|nr|num|number|#)|n|n°|i|idx|index|row|line|column \d+|sample|amostra|muestra|example|case"
    r"|obs|observation|record|item|point|pattern|trial|roll|code|numero|nummer|номер"
)
_PEOPLE = re.compile(
    r"student|pupil|patient|subject|participant|person|candidate|applicant|customer|employee|respondent|roll"
    r"|alumno|aluno|eleve|etudiant|schuler|column 1"
)
_MEASURES = re.compile(
    r"[xyz]|(.+ )?(hours?|age|temp(erature)?|height|weight|length|width|size|score|price|dose|distance"
    r"|year|speed|rpm|mass|pressure|volume)( .+)?"
)
_TRAITS = re.compile(
    r"(sexe?|sexo|gender|genre|genero|geschlecht|plec|пол|性别|性別|male|female|marital|married|race|ethnicity"
    r"|region|country|city|state|town|school|department|month|weekday|split|fold|subset|batch)( .+)?"
)
_PARTS = re.compile(
    r".*(train|test|valid|trein|entren|prueba).*|[\d ]*|(sheet|feuil|feuille|tabelle|hoja|plan"
    r"|planilha|foglio|blad|лист|data|dataset|set|run|part|week|year|term) ?\d*"
)
_DATES = re.compile(r"(.+ )?(date|datum|fecha|timestamp)( .+)?|data|day")
_COMMENTS = re.compile(
    r"(comment|remark|note|commentaire|remarque|comentario)s?|kommentar|bemerkung(en)?|observac\w+"
)
_TOTALS = re.compile(
    r"(\w+ ){0,2}((sub)?totals?|totale|sum|\w*summe|suma|soma|somme|gesamt\w*|insgesamt|average|avg|mean"
    r"|media|promedio|moyenne|mittelwert|\w*durchschnitt|median|count|std ?(dev)?|stdev)( \w+){0,3}"
)
_EXTREMES = re.compile(r"(min|max)(imum|imo)?|lowest|highest")


def label_rank(name: str) -> int:
    """How surely a name means the label: 3 for "output", 2 for "class", 1 for "type", else 0."""
    plain = _plain(name)
    for rank, pattern in (3, _OUTCOMES), (2, _KINDS):
        if pattern.fullmatch(plain):
            return rank
    words = plain.split()
    return int(any(pattern.fullmatch(word) for pattern in (_OUTCOMES, _KINDS, _HINTS) for word in words))


def names_an_id(name: str) -> bool:
    return bool(_IDS.fullmatch(_plain(name)))


def names_a_counter(name: str) -> bool:
    """Whether a column of this name is a row number if it counts up."""
    return bool(_COUNTERS.fullmatch(_plain(name)))


def names_a_person(name: str) -> bool:
    """Whether a column of this name, or of none, is an id if no number in it comes twice."""
    return bool(_PEOPLE.fullmatch(_plain(name)))


def names_a_measure(name: str) -> bool:
    return bool(_MEASURES.fullmatch(_plain(name)))


def names_a_trait(name: str) -> bool:
    """Whether such a column more often describes the examples than labels them."""
    return bool(_TRAITS.fullmatch(_plain(name)))


def names_a_part(sheet: str) -> bool:
    """Whether a sheet's name is no class: Train, 2024 or Sheet2."""
    return bool(_PARTS.fullmatch(_plain(sheet)))


def names_labels(sheet: str, *, surely: bool = False) -> bool:
    plain = _plain(sheet)
    return label_rank(sheet) == 3 or (
        not surely and (label_rank(sheet) > 0 or plain[:2] in ("y", "y ", "t", "d"))
    )


def stem(name: str) -> str:
    """What the names of a family share: "p" for p0 and p63, "town" for town_a and town_b."""
    plain = _plain(name)
    if _GATES.fullmatch(plain):
        return "gate"
    return re.sub(r" ?\d+", "#", plain) if re.search(r"\d", plain) else plain.partition(" ")[0]


def names_outputs(name: str, names: Iterable[str]) -> bool:
    """Whether it is one of a family such as y1, y2 or class_a, class_b."""
    family, stems = stem(name), set(map(stem, names))
    if family in ("y#", "t#", "d#", "o#"):  # unless they are the inputs
        return len(stems) > 1
    return label_rank(family.rstrip("#")) > 1 or family in ("out#", "gate")


def names_a_date(name: str) -> bool:
    return bool(_DATES.fullmatch(_plain(name)))


def names_a_comment(name: str) -> bool:
    return bool(_COMMENTS.fullmatch(_plain(name)))


def names_a_total(text: str) -> bool:
    return bool(_TOTALS.fullmatch(_plain(text)))


def may_name_an_example(text: str) -> bool:
    """Whether the word for a total is followed by others, as in "Average applicant"."""
    last = _plain(text).rpartition(" ")[2]
    return not _TOTALS.fullmatch(last) and not _EXTREMES.fullmatch(last)


def names_a_statistic(text: str) -> bool:
    return names_a_total(text) or bool(_EXTREMES.fullmatch(_plain(text)))


def label_symbols(names: Iterable[str]) -> set[str]:
    """A textbook's letters for the label, unless they are a coordinate or just the next letter."""
    keys = set(map(key, names))
    return ({"y"} if "x" not in keys else set()) | ({"d", "t"} if "x1" in keys else set())


def _plain(name: str) -> str:
    """Lower-case words without accents: "PassengerId" is "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100])
    letters = (
        letter for letter in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(letter)
    )
    return " ".join(re.findall(r"[^\W_]+°?|#", "".join(letters).casefold()))

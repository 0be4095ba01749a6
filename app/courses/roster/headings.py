"""What a column's heading says that it holds, in the languages that lists commonly use."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from app.courses.roster.names import HAN, words_of
from app.i18n import N_
from app.parsing.spreadsheets import Rows


class Says(Enum):
    NOTHING = auto()
    ID = auto()
    NUMBER = auto()  # which may be an id, or may only count the rows
    EMAIL = auto()
    GIVEN_NAME = auto()
    NAME_PARTICLE = auto()  # the “van der” of a Dutch name
    FAMILY_NAME = auto()
    NAME = auto()
    SECOND_NAME = auto()  # a preferred name, a middle name or the like
    MARK = auto()
    SOMETHING_ELSE = auto()  # such as a course, a telephone or an adviser


NAMES = (Says.GIVEN_NAME, Says.NAME_PARTICLE, Says.FAMILY_NAME, Says.NAME, Says.SECOND_NAME)


def _any_of(words: str) -> re.Pattern[str]:
    """A star stands for the rest of a word, as German and Chinese join words together."""

    def pattern(word: str) -> str:
        start, end = (r"\S*" if word[n] == "*" else "" for n in (0, -1))
        return start + " ?".join(words_of(word)) + end

    either = "|".join(map(pattern, sorted(words.split(), key=len, reverse=True)))
    return re.compile(rf"(?<!\S)(?:{either})(?!\S)")


_OTHER_PERSON = _any_of("""
    advis* instructor* teacher* tutor* lecturer* professor* prof supervis* grader marker ta mentor*
    parent* guardian* mother* father* emergency kin partner* coach counsel* faculty by
    betreu* dozent* lehr* eltern* prüfer* enseignant* tuteur responsable profesor* docent* asesor*
    padre madre orientador* relatore begeleider handledare opiekun* promotor* danışman*
    преподават* руководител* куратор* *教員* *教师* *导师* *家长* *保護者* *교수*
    ayudante* acudiente* apoderad* *老师* *助教* *辅导员* *班主任* *教師* *联系人*
""")
_SECRET = _any_of("""
    password* passwort kennwort passcode access-code pin ssn social-security token
    contraseña *密码* *身份证*
""")
_OTHER_THING = _any_of("""
    course* section* class crn enrl term semester quarter session group* team* program* major minor
    degree plan department* dept school-name college-name module* subject* status role
    room seat locker *phone* mobile cell tel fax zip post-code postal street city country
    *birth* dob date year time* age gender sex pronoun* submission* file* row line rank
    comment* note notes fee* balance amount invoice
    kurs* *gruppe* studiengang *telefon* handy plz geburt* *datum lfd cours groupe portable
    naissance année curso grupo móvil celular fecha nacimiento año corso turma groep
    телефон группа дата курс *电话* *手机* *電話* *班级* *课程* *科目* *生年月日* *전화* *연락처*
    asignatura* materia carrera facultad titulación escuela sección comisión semestre periodo
    departamento institución sexo género edad estado situación tipo rol acceso lista orden
    observaci* 序号 序號 *排名* *班級* *班 *班号* *院系* *学院* *系别* *系所* *专业* *年级* *机构*
    *部门* *性别* *性別* *民族* *籍贯* *宿舍* *组 *备注* *状态* *日期* *时间* *联系方式* *微信* qq
""")
_MARK = _any_of("""
    grade* score* mark marks point* pts total* percent* gpa credit* units quiz* exam* test* hw
    homework assignment* lab midterm final project essay real *punkte* nota notas voto cijfer ocena
    балл* оценка *成绩* *成績* *点数* *점수*
    calificaci* parcial* tarea* cuestionario* promedio puntos puntaje puntuación
    *分数* *得分* *总分* *学分* *总评* *作业* *测验* 平时* 期中* 期末*
""")
_STUDENT = """
    student students learner participant pupil candidate person user member stu studierende*
    teilnehmer* schüler* étudiant étudiante élève alumno alumna estudiante aluno studente opiskelija
    öğrenci студент студента alumnos estudiantes participante 学生 学员 學生 用户
"""
_NUMBER = """
    no nr num number nbr n code index serial nummer numéro número nro codice numer číslo
    numarası номер *番号 编号
"""
_ID = _any_of("""
    id ids sid uid uin puid emplid pid nid cwid uni upi eid ruid uniqname unikey *netid id-number
    identif* username user-name login* logon account perm matri* mtknr roll registration reg-no
    enrollment enrolment admission studentid userid studentno studentnumber studentnummer
    studentnr studienummer opiskelijanumero benutzer* *kennung anmeldename gebruikersnaam
    utilisateur usuario ine dni nia niu rut ra nim npm mssv albumu indeksu učo neptun логин
    *学号* *學號* *学籍番号* *学生番号* *학번*
    d-n-i nie nif n-i-a r-u-t run c-i cédula documento código cód carné carnet legajo padrón boleta
    expediente no-control no-de-control número-de-control no-cuenta no-de-cuenta número-de-cuenta
    *用户名* *登录名* *账号* *帐号* *学工号* *学籍号* *考号* 学生编号 学员编号 学生证号
""")
_STUDENTS_ID = _any_of("student-id student-number student-no")
_EMAIL = _any_of("""
    *mail* courriel correo epost e-post e-posta sähköposti* почта *メール* *이메일*
    *邮箱* *邮件* *电邮* *郵箱* *郵件* *信箱*
""")
_GIVEN = _any_of("""
    first given firstname* givenname* forename* fname vorname* prénom* voornaam roepnaam fornavn
    förnamn etunimi imię imiona jméno keresztnév ad adı имя pila 名
""")
_FAMILY = _any_of("""
    last family lastname familyname surname* lname nachname familienname zuname famille apellido*
    cognome sobrenome apelido achternaam efternavn etternavn efternamn sukunimi nazwisko příjmení
    vezetéknév soyad soyadı фамилия paterno materno 姓 姓氏 氏 성
""")
_NAME = _any_of("""
    name names fullname studentname nom nombre nombres nome nominativo naam navn namn nimi név nama
    фио *姓名 *氏名 名字 全名 名前 이름 성명
""")
_SECOND = _any_of("""
    preferred pref chosen nick* known middle mi maiden former previous other phonetic alias rufname
    preferido social apodo 英文* *拼音 曾用名 昵称
""")
_PARTICLE = _any_of("tussenvoegsel* voorvoegsel*")
_STUDENT_WORD, _NUMBER_WORD = _any_of(_STUDENT), _any_of(_NUMBER)
_FILLER = _any_of("""
    of the s and as legal official primary full display sortable your de del do da di des l d et e y
    i und completo completos complet primer segundo primeiro último 1 2 1er 1o 2o 2do o a ap el la
""")
_BOTH_PARTS = re.compile(" (et|y|e|und) |apellido")
_NAME_WORDS = (_GIVEN, _FAMILY, _NAME, _SECOND, _PARTICLE, _STUDENT_WORD)
# Sum and Mean are also names.
_TOTALS = ("total", "totals", "grandtotal", "average", "promedio", "合计", "总计", "平均分")
# “姓 名” is spread out to fill its cell, and “学生ID” is two words.
_WITHIN_HAN = re.compile(f"(?<={HAN}) (?={HAN}(?: |$))")
_BESIDE_HAN = re.compile(f"(?<={HAN})(?=[a-z])|(?<=[a-z])(?={HAN})")


def bare(heading: str) -> str:
    return "".join(words_of(heading))


def headings_of(rows: Rows, heading_line: int) -> list[str]:
    given = rows[heading_line - 1] if heading_line else [""] * len(rows[0])
    return [text or N_("Column %(number)s", number=number) for number, text in enumerate(given, 1)]


def is_total(row: Sequence[str]) -> bool:
    return bare(next(filter(None, row), "")) in _TOTALS


def what_it_says(heading: str) -> Says:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", heading[:100])
    text = " ".join(words_of(re.sub("[#№]", " no ", spaced)))
    text = _BESIDE_HAN.sub(" ", _WITHIN_HAN.sub("", text))
    if _OTHER_PERSON.search(text) or _SECRET.search(text):
        return Says.SOMETHING_ELSE
    if _EMAIL.search(text):
        return Says.EMAIL
    if _STUDENTS_ID.search(text):
        return Says.ID
    if _OTHER_THING.search(text):
        return Says.SOMETHING_ELSE
    is_id, is_number = _ID.search(text), _NUMBER_WORD.search(text)
    if _MARK.search(text):
        return Says.NUMBER if is_id or is_number else Says.MARK
    if is_id or (is_number and _STUDENT_WORD.search(text)):
        return Says.ID
    if is_number:
        return Says.NUMBER
    before_remark, bracket, _ = heading.partition("(")
    kind = _kind_of_name(text)
    return what_it_says(before_remark) if kind == Says.NOTHING and bracket else kind


def _kind_of_name(text: str) -> Says:
    """Every word must fit, because “Last access” and “Name of club” hold no student's name."""
    rest = text
    for words in (*_NAME_WORDS, _FILLER):
        rest = words.sub("", rest)
    given, family, name, second, particle, student = (it.search(text) for it in _NAME_WORDS)
    if rest.strip():
        return Says.NOTHING
    if second and not (given and second[0] in ("middle", "mi")):
        return Says.SECOND_NAME
    # “Nom et prénom” and “Apellidos, nombre” are whole names, but “Nom de famille” is not.
    if (given and family) or ((given or family) and name and _BOTH_PARTS.search(text)):
        return Says.NAME
    kinds = (
        (given, Says.GIVEN_NAME),
        (family, Says.FAMILY_NAME),
        (particle, Says.NAME_PARTICLE),
        (name or student, Says.NAME),
    )
    return next((kind for found, kind in kinds if found), Says.NOTHING)

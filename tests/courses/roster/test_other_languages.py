"""Class lists in Spanish and Chinese. Every person here is invented."""

import pytest

from app.courses.roster.entry import claim_key
from app.db.schema import roster_keys
from tests.courses.roster.test_reading import as_csv, read, students

SPANISH = {
    "given": ["María José", "Iñaki", "Lucía", "Andrés"],
    "first": ["García", "Muñoz", "de la Peña", "Ibáñez"],
    "second": ["López", "Soto", "Ríos", "Núñez"],
}
CHINESE = {"姓": ["王", "李", "欧阳", "陈"], "名": ["小明", "华", "伟", "静怡"]}


def joined(separator, *columns):
    return [separator.join(parts) for parts in zip(*columns, strict=True)]


SURNAMES = joined(" ", SPANISH["first"], SPANISH["second"])
NAMES = {
    "whole": joined(" ", *SPANISH.values()),
    "sorted": joined(", ", SURNAMES, SPANISH["given"]),
    "姓名": joined("", *CHINESE.values()),
}
IDS = {
    "id": ["2026010317", "2026010422", "2025020108", "2026030951"],
    "short": ["4417", "4583", "3902", "4760"],
    "dni": ["12345678Z", "23456789D", "34567890V", "45678901G"],
    "rut": ["12.345.678-5", "9.876.543-K", "20.111.222-3", "19.555.444-0"],
    "login": ["zx9ab", "qw3rt", "pl0km", "vb7nh"],
    "email": [f"u{n}@example.edu" for n in (771, 802, 935, 990)],
}
OTHERS = {
    "surnames": SURNAMES,
    "row": ["1", "2", "3", "4"],
    "serial": ["10001", "10002", "10003", "10004"],
    "code": ["80412", "80413", "80520", "80777"],
    "phone": ["13800000143", "13900000178", "15000000110", "18600000196"],
    "mark": ["8,5", "9,25", "10", "6,75"],
    "time": ["1799000000"] * 4,
    "empty": [""] * 4,
    "carrera": ["Física", "Historia", "Biología", "Economía"],
    "docente": ["Rosa Vidal", "Hugo Marín", "Eva Pardo", "Raúl Cano"],
    "专业": ["统计学", "应用数学", "计算机科学与技术", "经济学"],
    "班级": ["统计2601", "数学2602", "计科2501", "经济2603"],
    "性别": ["男", "女", "男", "女"],
    "教师": ["赵建国", "孙丽", "周强", "吴敏"],
    "pinyin": ["Wang Xiaoming", "Li Hua", "Ouyang Wei", "Chen Jingyi"],
}
VALUES = SPANISH | CHINESE | NAMES | IDS | OTHERS

# Each column is “heading=values”.
IN_SPANISH = [
    # Moodle, Blackboard and Brightspace
    (
        "Nombre=given|Apellido(s)=surnames|Número de ID=id|Institución=empty|Departamento=carrera"
        "|Dirección de correo=email|Total del curso (Real)=mark|Última descarga de este curso=time"
    ),
    (
        "Apellidos=surnames|Nombre=given|Nombre de usuario=login|ID de estudiante=id"
        "|Último acceso=empty|Disponibilidad=empty"
    ),
    (
        "Id. definido por la organización=id|Nombre de usuario=login|Apellido=surnames"
        "|Nombre=given|Correo electrónico=email|Indicador de fin de línea=empty"
    ),
    "Nº=row|DNI=dni|Primer apellido=first|Segundo apellido=second|Nombre=given|Grupo=code",
    "NIA=id|1er Apellido=first|2º Apellido=second|Nombre=given|Titulación=carrera",
    "D.N.I.=dni|Apellido1=first|Apellido2=second|Nombre=given|Nota=mark",
    "Matrícula=id|Apellido paterno=first|Apellido materno=second|Nombre(s)=given|Carrera=carrera",
    "No. de lista=serial|No. de control=short|Ap. Paterno=first|Ap. Materno=second|Nombres=given",
    "RUT=rut|Paterno=first|Materno=second|Nombres=given|Correo=email|Teléfono=phone",
    "Código=short|Nombre completo=whole|Código de asignatura=code|Correo institucional=email",
    "Carné=short|Nombre del alumno=whole|Nombre del profesor=docente|Sección=code",
    "Legajo=short|Apellido y nombre=sorted|Comisión=code|Correo=email",
    "Facultad=carrera|Apellidos y nombre=sorted|DNI/NIE=dni|Calificación=code",
    "Apellidos, Nombre=sorted|Nombre social=docente|NIU=id",
    "Cédula=id|Nombres y apellidos=whole|Celular=phone",
    "Carrera=carrera|Alumno/a=sorted|Número de cuenta=short|Correo=email",
    "Nombre=whole|Id o correo=email",
]
IN_CHINESE = [
    # Moodle, Blackboard and Brightspace
    "名=名|姓=姓|学号=id|系别=专业|Email地址=email|课程总分 (实际分数)=mark|最后下载=time",
    "名字=名|姓氏=姓|ID号=id|部门=专业|电子邮件地址=email",
    "姓氏=姓|名字=名|用户名=login|学生 ID=id|上次访问时间=empty",
    "组织定义的ID=id|用户名=login|姓=姓|名=名|电子邮件=email",
    "序号=row|学号=id|姓名=姓名|性别=性别|院系=专业|专业=专业|班级=班级|备注=empty",
    "序号=serial|学 号=id|姓 名=姓名|性 别=性别|手机号=phone",
    "序　号=serial|专　业=专业|姓　　名=姓名|邮　箱=email",
    "任课老师=教师|学生姓名=姓名|学生编号=short|联系方式=phone|邮箱=email",
    "学院=专业|学生=姓名|学生ID=short|平时成绩=code|QQ=phone",
    "英文姓名=pinyin|姓名=姓名|学号/工号=id|辅导员=教师",
    "姓=姓|姓名=姓名|账号=login|身份证号=phone",
    "姓名 Name=姓名|学号 Student No.=id|班级 Class=班级",
]


def table(layout):
    headings, kinds = zip(*(it.split("=") for it in layout.split("|")), strict=True)
    rows = [headings, *zip(*(VALUES[it] for it in kinds), strict=True)]
    name = "姓名" if {"姓", "姓名"} & {*kinds} else "sorted" if "sorted" in kinds else "whole"
    ids = zip(*(IDS[it] for it in kinds if it in IDS), strict=True)
    return rows, [(it, set(map(claim_key, own))) for it, own in zip(NAMES[name], ids, strict=True)]


@pytest.mark.parametrize("layout", IN_SPANISH)
def test_a_list_in_spanish_is_read_with_both_surnames(layout):
    rows, expected = table(layout)
    titled = [["Lista de clase"], ["Asignatura:", "Estadística"], [], *rows]
    assert students(as_csv(rows)) == expected
    assert students(as_csv(titled, "cp1252", delimiter=";")) == expected


@pytest.mark.parametrize("layout", IN_CHINESE)
def test_a_list_in_chinese_is_read_with_the_family_name_first(layout):
    rows, expected = table(layout)
    above = [["2026-2027学年第一学期学生名单"], ["课程名称：概率论", "任课教师：赵建国"]]
    assert students(as_csv(rows, "utf-8-sig", delimiter=";")) == expected
    assert students(as_csv(rows, "gbk")) == expected
    assert students(as_csv([*above, *rows, ["合计", "4"]], "gbk")) == expected


def test_only_the_chinese_names_of_a_list_are_turned_round():
    found = students("First name,Last name,ID\n小明,王,44101\nAna,Soto,44102\n")
    assert [name for name, _ in found] == ["王小明", "Ana Soto"]


@pytest.mark.parametrize("test_student", ["prueba, Estudiante de", "测试学生"])
def test_canvas_keeps_its_english_headings_but_translates_its_test_student(test_student):
    rows = [
        ["Student", "ID", "SIS User ID", "Section", "Tarea 1 (47)", "Current Score"],
        ["    Points Possible", "", "", "", "12,50", "(solo lectura)"],
        ["García López, Ana", "301", "44101", "Grupo A", "7,50", "60,00"],
        [test_student, "399", "", "Grupo A", "", ""],
    ]
    found = read(as_csv(rows, "utf-8-sig", delimiter=";"))
    assert [entry.name for entry in found.entries] == ["García López, Ana"]
    assert found.layout.assignments == {"Tarea 1 (47)": "12,50"}


@pytest.mark.parametrize("stored_key", ["9876543k", "9.876.543-k"])
def test_an_id_that_ends_in_a_letter_can_be_typed_without_its_punctuation(teacher, db, stored_key):
    teacher.use_list(b"Nombre,RUT\nAna Soto,9.876.543-K\n")
    with db.write() as connection:
        connection.execute(roster_keys.update().values(key=stored_key))
    teacher.admit("Ana Soto", student_id="9876543-k")
    assert teacher.look("/list").words("#claimed") == "1 of 1 place claimed"

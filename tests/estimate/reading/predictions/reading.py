from io import BytesIO

from openpyxl import Workbook

from app.estimate.reading.count_table import Reading
from app.estimate.reading.predictions.reading import ENTRIES, read_files
from tests.estimate.reading.pasted.pasting import answering


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := BytesIO())
    return data.getvalue()


def read(labelled, new="predicted\ncat\ndog\ndog\n", *choices):
    def with_answers(questions):
        files = (BytesIO(it.encode() if isinstance(it, str) else it) for it in (labelled, new))
        reading = read_files(dict(zip(ENTRIES, files, strict=True)), questions)
        if isinstance(reading, Reading) and reading.error:
            raise reading.error
        return reading

    return answering(with_answers, *choices)

"""Excel workbooks, as bytes."""

import io

import openpyxl


def workbook(formatted=(), **sheets):
    """Each sheet is a list of rows, or the values of its cells by their places."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(content, dict):
            for place, value in content.items():
                sheet[place] = value
        else:
            for row in content:
                sheet.append(row)
        for place in formatted:
            sheet[place].number_format = "0.0"
    book.save(saved := io.BytesIO())
    return saved.getvalue()

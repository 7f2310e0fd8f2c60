from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal

MEGABYTE = 1024 * 1024
MOST_BYTES = 10 * MEGABYTE
MOST_UNPACKED_BYTES = 40 * MEGABYTE
MOST_ROWS = 50_000
# A spreadsheet may save every one of its million rows, though they are empty.
MOST_ROWS_WITH_EMPTY_ONES = 1_100_000
MOST_COLUMNS = 200
MOST_SHEETS = 30
# In a workbook's XML, where a cell takes two or three. An ODS is held whole, an XLSX row by row.
MOST_ODS_ELEMENTS, MOST_XLSX_ELEMENTS = 2_000_000, 3_000_000
# Title lines and notes may stand above the header.
HEADER_WITHIN = 30


def too_heavy(most_bytes: int) -> Refusal:
    reason = _("Ce fichier dépasse la limite de %(limit)d Mo.")
    return Refusal(reason % {"limit": most_bytes // MEGABYTE}, code="too_big")


def too_many_rows(most_rows: int) -> Refusal:
    reason = _("Ce fichier dépasse la limite de %(limit)d lignes. Coupez-le en plusieurs fichiers.")
    return Refusal(reason % {"limit": most_rows}, code="too_big")

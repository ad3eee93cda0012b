"""Limits on an uploaded sheet, beside the one on its size. They bound the work of reading it."""

# Rows of titles and notes that may stand above the header.
MAX_TITLE_ROWS = 50
# A header is looked for this far down, if the rows above it can be left out as bad ones.
MAX_ROWS_ABOVE_HEADER = 1_000

# Those that a person is shown, and may name.
MAX_MAPPED_COLUMNS = 60

# As many as a spreadsheet has, and a few lines more.
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
MAX_LINES = 1_100_000
MAX_LINE_BYTES = 2**20

# Blank cells count: a few bytes of xlsx can stand for thousands of them.
MAX_CELLS = 20_000_000
# In a sheet whose rows must all be in memory at once, as they must for a grid or for fixtures.
MAX_FILLED_CELLS = 2_000_000

# Tabs, pictures and the other files inside a workbook.
MAX_WORKBOOK_PARTS = 5_000
# XML elements. A filled cell is two, and 50 MB as Excel writes it is not much more than this.
MAX_WORKBOOK_ELEMENTS = 2_500_000
# Of those, in the list of styles or of texts. Excel stops at 65,490 styles.
MAX_LIST_ELEMENTS = 500_000

# In a feed. A value can cost a hundred times more in memory than in the file.
MAX_JSON_VALUES = 1_000_000

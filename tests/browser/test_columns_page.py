"""The upload page asks which column is which, without asking for the file again."""

import base64

from tests.browser.seasons import Season
from tests.browser.tabs import Tab

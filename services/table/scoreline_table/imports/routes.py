from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import Routes
from scoreline_table.access import SECRETARY, Author
from scoreline_table.imports.importing import import_listing
from scoreline_table.imports.models import ImportOptions, ImportReport
from scoreline_table.imports.readers.recognise import read_for
from scoreline_table.storage.seasons import read_or_start

routes = Routes()


@routes.post("/seasons/<slug:season>/imports", SECRETARY)
def import_fixtures(
    store: Store, caller: Author, season: str, query: ImportOptions, upload: bytes
) -> ImportReport:
    """Bring the season in line with a file, wholly or not at all. Makes the season if it is new."""
    listing = read_for(read_or_start(store, season), upload, query)
    return import_listing(store, season, listing, query, caller)

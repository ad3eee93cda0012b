from flask import Response, current_app
from pydantic import BaseModel, Field

from scoreline_predictions.accounts.access import ACCOUNT
from scoreline_predictions.accounts.models import Account
from scoreline_predictions.reminders import calendars
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import ANYONE, Routes

routes = Routes()
ICALENDAR = "text/calendar"


class CalendarAddress(BaseModel):
    path: str | None = Field(description="On this site. Null until one is made.")


@routes.get("/me/calendar", ACCOUNT)
def read_calendar_address(store: Store, account: Account) -> CalendarAddress:
    return CalendarAddress(path=calendars.calendar_path(store, account))


@routes.post("/me/calendar", ACCOUNT)
def replace_calendar_address(store: Store, account: Account) -> CalendarAddress:
    """Makes a private address for a calendar app. An earlier one stops working."""
    calendars.replace_code(store, account)
    return read_calendar_address(store, account)


@routes.delete("/me/calendar", ACCOUNT)
def end_calendar_address(store: Store, account: Account) -> None:
    calendars.end_code(store, account)


@routes.get("/calendars/<slug:calendar>.ics", ANYONE, answer=ICALENDAR)
def read_lock_calendar(store: Store, calendar: str) -> Response:
    """The locks in one player's pools, with alarms. The address is the only credential."""
    site = current_app.extensions["settings"].public_url
    return Response(calendars.calendar_at(store, calendar, site), mimetype=ICALENDAR)

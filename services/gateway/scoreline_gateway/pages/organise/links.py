"""An invite as a link and as a QR code."""

from dataclasses import dataclass

import segno
from markupsafe import Markup

from scoreline_gateway.origins import is_local, public_url


@dataclass(frozen=True)
class InviteLink:
    url: str

    @classmethod
    def of(cls, invite: str) -> "InviteLink":
        return cls(f"{public_url()}/join/{invite}")

    @property
    def qr_code(self) -> Markup:
        # Dark on light in either theme: not every camera reads the reverse.
        code = segno.make_qr(self.url, error="m")
        return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff"))

    @property
    def is_local(self) -> bool:
        return is_local(self.url)

import base64
from datetime import datetime

from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import BaseModel, Field, field_validator

from scoreline_shared.fields import Body
from scoreline_shared.messages import Fault


class BrowserKeys(Body):
    """In base64url, as a browser gives them."""

    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")

    @field_validator("p256dh")
    @classmethod
    def _on_the_curve(cls, key: str) -> str:
        point = base64.urlsafe_b64decode(key + "=")
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise Fault("push.not-a-key") from None
        return key


class NewSubscription(Body):
    endpoint: str = Field(max_length=2_000)
    keys: BrowserKeys
    site: str | None = Field(
        None,
        pattern=r"^https://[A-Za-z0-9.:-]{1,260}$",
        description="The page's origin. It names the sender if the site has no public address set.",
    )


class Subscription(BaseModel):
    """As it is stored."""

    endpoint: str
    keys: dict[str, str]
    site: str | None
    # The hash of the token that it was last made with. Signing that token out ends it.
    token: str
    renewed_at: datetime


class SubscriptionExport(BaseModel):
    endpoint: str
    renewed_at: datetime


class PushState(BaseModel):
    key: str | None = Field(description="The `applicationServerKey`, or null if push is off.")
    subscribed: bool = Field(description="Whether the calling token has a subscription.")

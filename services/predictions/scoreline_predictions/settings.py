from typing import Annotated

from pydantic import PlainValidator, ValidationInfo, field_validator
from pydantic_settings import NoDecode

from scoreline_predictions.mail.channel import Mail
from scoreline_predictions.mail.composing import Sender
from scoreline_predictions.mail.server import Server
from scoreline_predictions.push.hosts import KNOWN_HOSTS, PushHosts
from scoreline_predictions.upgrades import UPGRADES
from scoreline_shared.formats.live import UpgradedStore
from scoreline_shared.messages import Fault
from scoreline_shared.settings import PublicUrl, RedisUrl, ServiceSettings


class Settings(ServiceSettings):
    bind: str = "127.0.0.1:8002"
    predictions_redis_url: RedisUrl
    table_url: str = "http://127.0.0.1:8001"
    smtp_url: Annotated[Annotated[Server, PlainValidator(Server.parse)] | None, NoDecode] = None
    mail_from: Annotated[Annotated[Sender, PlainValidator(Sender.parse)] | None, NoDecode] = None
    public_url: PublicUrl | None = None
    push_hosts: PushHosts = KNOWN_HOSTS

    @field_validator("mail_from", "public_url")
    @classmethod
    def _needed_for_mail(cls, value: object, info: ValidationInfo) -> object:
        if value is None and info.data.get("smtp_url"):
            raise Fault("mail.needs-setting")
        return value

    def mail(self) -> Mail | None:
        if self.smtp_url and self.mail_from and self.public_url:
            sender = Sender(self.mail_from.name or self.site_name, self.mail_from.address)
            return Mail(self.smtp_url, sender, self.public_url)
        return None

    def store(self) -> UpgradedStore:
        return UpgradedStore(
            "predictions", self.predictions_redis_url, UPGRADES, disposable=self.disposable_data
        )

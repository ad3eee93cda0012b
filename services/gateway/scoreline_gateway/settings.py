from ipaddress import ip_address
from typing import Annotated

from pydantic import Field, IPvAnyNetwork, field_validator
from pydantic_settings import NoDecode

from scoreline_gateway.limits import MAX_SOCKETS, MAX_SOCKETS_OF_ADDRESS
from scoreline_shared.settings import PublicUrl, RedisUrl, ServiceSettings


class Settings(ServiceSettings):
    bind: str = "127.0.0.1:8000"
    table_url: str = "http://127.0.0.1:8001"
    predictions_url: str = "http://127.0.0.1:8002"
    table_redis_url: RedisUrl
    predictions_redis_url: RedisUrl
    public_url: PublicUrl | None = None
    # Addresses or networks, with commas between, whose X-Forwarded-* headers are believed.
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = Field(default_factory=list)
    max_sockets: int = Field(default=MAX_SOCKETS, ge=1)
    max_sockets_per_address: int = Field(default=MAX_SOCKETS_OF_ADDRESS, ge=1)

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split(cls, given: object) -> object:
        return given.replace(",", " ").split() if isinstance(given, str) else given

    def is_proxy(self, address: str) -> bool:
        try:
            parsed = ip_address(address)
        except ValueError:
            return False
        # A socket bound to [::] shows an IPv4 peer as ::ffff:a.b.c.d.
        parsed = getattr(parsed, "ipv4_mapped", None) or parsed
        return any(parsed in network for network in self.trusted_proxies)

import os
import secrets

from tests.harness.client import Client
from tests.harness.cluster import Cluster, ClusterStore
from tests.harness.processes import RedisServer, Service
from tests.harness.push import push_service

SERVICES = ("table", "predictions", "gateway")
ON_CLUSTER = bool(os.environ.get("TEST_ON_CLUSTER"))


class Stack:
    """The three services and a Redis for each store.

    `only` names the services to start. Those in `twice` get a second copy in `twins`, which calls
    the other twins where there are any; clients take turns between two gateways. With `cluster`
    both stores are on one three-node Cluster, and a whole stack has two gateways. With `mailbox`
    the predictions service sends mail there.
    """

    def __init__(
        self, folder, only=SERVICES, *, twice=(), cluster=ON_CLUSTER, mailbox=None, **variables
    ):
        self.mailbox = mailbox
        self.token = secrets.token_urlsafe()
        self.cluster = Cluster(folder) if cluster else None
        if self.cluster:
            stores = [ClusterStore(node) for node in self.cluster.nodes[:2]]
            twice = twice or (["gateway"] if only == SERVICES else [])
        else:
            stores = [RedisServer(folder / f"{name}-redis") for name in SERVICES[:2]]
        self.table_redis, self.predictions_redis = stores
        self._redis_servers = self.cluster.nodes if self.cluster else stores

        self.services = {name: Service(name, folder / f"{name}.log") for name in SERVICES}
        self.twins = {name: Service(name, folder / f"{name}-twin.log") for name in twice}
        self.table, self.predictions, self.gateway = self.services.values()
        variables = push_service().variables(folder) | variables
        self.variables = self._variables(self.services) | variables
        for service in self.services.values():
            service.environment |= self.variables
        for twin in self.twins.values():
            twin.environment |= self._variables(self.services | self.twins) | variables
        for sender in filter(None, (self.predictions, self.twins.get("predictions"))):
            sender.environment |= mailbox.variables | variables if mailbox else {}
        self._started = [*(self.services[name] for name in only), *self.twins.values()]

        self.gateways = [self.gateway, *filter(None, [self.twins.get("gateway")])]
        self.stranger = Client([gateway.url for gateway in self.gateways])
        self.operator = self.stranger.using(self.token)

    def _variables(self, peers):
        return {
            "SCORELINE_ADMIN_TOKEN": self.token,
            "SCORELINE_WORKERS": "1",
            "SCORELINE_TABLE_REDIS_URL": self.table_redis.url,
            "SCORELINE_PREDICTIONS_REDIS_URL": self.predictions_redis.url,
            "SCORELINE_TABLE_URL": peers["table"].url,
            "SCORELINE_PREDICTIONS_URL": peers["predictions"].url,
        }

    def direct(self, service, prefix="/api/v1"):
        """The operator, calling one service without the gateway."""
        return Client(self.services[service].url, self.token, prefix)

    def __enter__(self):
        try:
            _start_together(self._redis_servers)
            if self.cluster:
                self.cluster.form()
            _start_together(self._started)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        services = (*self.services.values(), *self.twins.values())
        for part in (*services, self.table_redis, self.predictions_redis, *self._redis_servers):
            part.close()


def _start_together(processes):
    for process in processes:
        process.launch()
    for process in processes:
        process.wait_until_up()

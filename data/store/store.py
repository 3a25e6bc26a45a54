"""All the parts of the store, on one database."""

from data.store.acts import Acts
from data.store.campaigns import Campaigns
from data.store.contests import Contests
from data.store.database import Database
from data.store.discards import Discards
from data.store.erasure import Erasure
from data.store.outbox import Outbox
from data.store.preferences import Preferences
from data.store.results import Results
from data.store.server_maps import ServerMaps
from data.store.servers import Servers
from data.store.timetable import Timetable


class Store:
    def __init__(self, database: Database) -> None:
        self.acts = Acts(database)
        self.campaigns = Campaigns(database)
        self.contests = Contests(database, self.campaigns.assets)
        self.discards = Discards(database)
        self.erasure = Erasure(database)
        self.maps = ServerMaps(database)
        self.outbox = Outbox(database)
        self.preferences = Preferences(database)
        self.results = Results(database)
        self.servers = Servers(database)
        self.timetable = Timetable(database)

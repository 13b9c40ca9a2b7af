"""Where a server listens, and how the room finds it."""

import re
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network

import psutil
from tornado.netutil import bind_sockets

from ..rules.errors import OhHellError
from ..rules.reading.arguments import whole

FIRST_PORT, PORTS_TRIED = 8866, 30
THIS_MACHINE, ANY_CARD = "127.0.0.1", "0.0.0.0"
TUNNEL_OR_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge\d|virbr|veth|lxc|lxd|u?tun|tap|wg|ppp|zt|ipsec|cscotun|gpd)"
    r"|vpn|virtual|vbox|vmnet|vmware|wsl|default switch|tailscale|wireguard|zerotier|nordlynx",
    re.IGNORECASE,
)
# Windows calls these cards "Ethernet 2", so only their makers' numbers give them away:
# VirtualBox's and VMware's host-only cards, and Cisco's and GlobalProtect's tunnels.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:05:9a", "02:50:41")
SHARED_BY_TUNNELS = ip_network("100.64.0.0/10")


@dataclass(frozen=True)
class Audience:
    """Whom a server is for: this machine alone, or the room."""

    room: bool = False
    port: int | None = None
    address: str | None = None  # what the room should type, where our guess is wrong

    def __post_init__(self) -> None:
        if self.address is not None and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", self.address):
            raise OhHellError(
                f"--address takes this machine’s name or number alone, such as 192.168.1.20, "
                f"not {self.address!r:.60}."
            )

    @property
    def addresses(self) -> list[str]:
        """Where the room, or else this machine, finds us: the likeliest first."""
        found = addresses_in_the_room() if self.room else [THIS_MACHINE]
        return [
            f"http://{host}:{self.port}" for host in ([self.address] if self.address else found)
        ]

    @property
    def host_names(self) -> re.Pattern[str]:
        """What a request may call us. Another site could point its own name here, and read pages.

        No site can do that with a number, so any will do: a laptop's changes with its network.
        """
        machine = socket.gethostname()
        short = machine.partition(".")[0]
        names = filter(None, ["localhost", machine, short, f"{short}.local", self.address])
        ours = "|".join(re.escape(name.rstrip(".")) for name in names)
        return re.compile(rf"(\d+(\.\d+){{3}}|\[[\da-f:.]+\]|{ours})\.?\Z", re.IGNORECASE)


@dataclass(frozen=True)
class NetworkCard:
    name: str
    address: str
    netmask: str | None = None
    hardware: str = ""

    @property
    def is_virtual(self) -> bool:
        return bool(
            TUNNEL_OR_VIRTUAL_NAME.search(self.name)
            or self.hardware.lower().replace("-", ":").startswith(VIRTUAL_HARDWARE)
            or self.netmask == "255.255.255.255"
            or ip_address(self.address) in SHARED_BY_TUNNELS
        )


def listen(room: bool, port: int | None) -> list[socket.socket]:
    ports = range(FIRST_PORT, FIRST_PORT + PORTS_TRIED)
    for candidate in ports if port is None else [whole(port, "The port", 0, 65_535)]:
        with suppress(OSError):
            # macOS and Windows let one program have each of the two addresses, on the same port.
            _check_free(candidate, THIS_MACHINE if room else ANY_CARD)
            return bind_sockets(candidate, ANY_CARD if room else THIS_MACHINE, backlog=1_024)
    raise OhHellError(f"Port {port or FIRST_PORT} cannot be used: choose another with --port.")


def _check_free(port: int, address: str) -> None:
    """Raises an OSError if it is not. It does not listen, so no firewall asks about it."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # as Tornado does, so that a restart finds its port free
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))


def addresses_in_the_room() -> list[str]:
    """This machine's addresses, with the one that a phone is likeliest to reach first."""
    return likeliest_first(_cards(), _outward_address()) or [socket.gethostname()]


def likeliest_first(cards: list[NetworkCard], outward: str | None) -> list[str]:
    """A VPN takes over the way out, so that counts only among the real cards.

    On a network of virtual machines, this machine is usually number 1.
    """
    reachable = [card for card in cards if not card.address.startswith(("127.", "169.254."))]
    reachable.sort(key=lambda c: (c.is_virtual, c.address != outward, c.address.endswith(".1")))
    return list(dict.fromkeys(card.address for card in reachable))


def _cards() -> list[NetworkCard]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    cards = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        cards += [
            NetworkCard(name, each.address, each.netmask, hardware)
            for each in addresses
            if name in up and each.family == socket.AF_INET
        ]
    return cards


def _outward_address() -> str | None:
    """That of the default route. Connecting a UDP socket asks the system, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
        asking.connect(("192.0.2.1", 9))  # reserved for examples
        return str(asking.getsockname()[0])
    return None

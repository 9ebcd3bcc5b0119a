"""The addresses at which a room can reach this machine."""

import io
import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno
from markupsafe import Markup

# Linux and macOS give an adapter a short name, and Windows the name of its driver.
_NOT_A_ROOM = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|u?tun|tap|wg|zt|ppp|ipsec|cscotun|gpd|nordlynx)"
    r"|vpn|vmware|virtualbox|hyper-v|tailscale|zerotier|wireguard|wintun|anyconnect|pangp|fortinet|juniper|tunnel",
    re.IGNORECASE,
)
_OVERLAY_NETWORKS = IPv4Network("100.64.0.0/10")
_WHITE_ON_BLACK, _PLAIN = "\033[97;40m", "\033[0m"


def room_addresses(port: int) -> list[str]:
    """From the machine's own interfaces: nothing is contacted. The likeliest for a room comes first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if entry.is_IPv4 and not (address := IPv4Address(entry.ip)).is_loopback:
                has_no_neighbours = entry.network_prefix >= 30 or address.is_link_local
                doubts = bool(_NOT_A_ROOM.search(adapter.nice_name)), has_no_neighbours, address in _OVERLAY_NETWORKS
                found.append((doubts, f"http://{address}:{port}/"))
    return list(dict.fromkeys(url for _, url in sorted(found, key=lambda entry: entry[0])))


def qr_svg(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="white"))


def qr_text(url: str) -> str:
    """Its blocks are the light squares. In a terminal's own colours they could be dark, and then it would not scan."""
    segno.make_qr(url).terminal(blocks := io.StringIO(), compact=True)
    return "\n".join(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in blocks.getvalue().splitlines())

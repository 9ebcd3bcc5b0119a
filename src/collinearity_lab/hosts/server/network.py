"""The addresses at which a room can reach this machine."""

from ipaddress import IPv4Address

import ifaddr
import segno
from markupsafe import Markup

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtualbox", "hyper-v", "utun")


def room_addresses(port: int) -> list[str]:
    """From the machine's own interfaces: nothing is contacted. The likeliest for a room comes first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4):
            if not address.is_loopback:
                found.append((is_virtual or address.is_link_local, f"http://{address}:{port}/"))
    return list(dict.fromkeys(url for _, url in sorted(found, key=lambda entry: entry[0])))


def qr_svg(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="white"))

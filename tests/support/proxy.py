"""nginx, set up as the manual says."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support import servers


def _program(name):
    if not (found := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed, so the proxy is untested")
    return found


def documented(language):
    manual = (servers.ROOT / "docs/serving.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", manual, re.S)[1]


def recipe(*machines):
    """The manual's, with its two machines replaced by these."""
    upstream = "".join(f"server 127.0.0.1:{machine.port};" for machine in machines)
    site, count = re.subn(r"(\s*server [\d.]+:5006;)+", f"\n{upstream}", documented("nginx"))
    assert count == 1
    return site


def nginx(folder, site, https=False):
    """Every `listen 80` in the site moves to one free port. With `https`, the certificate is self-signed."""
    proxy = servers.Server(_program("nginx"), "-p", folder, "-e", "stderr", "-c", folder / "nginx.conf")
    settings = [f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    if https:
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=school.test -keyout key.pem -out certificate.pem"
        subprocess.run([_program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
        settings += ["ssl_certificate certificate.pem;", "ssl_certificate_key key.pem;"]
    site = site.replace("listen 80", f"listen 127.0.0.1:{proxy.port}{' ssl' if https else ''}")
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {' '.join(settings)} {site} }}"
    )
    return proxy

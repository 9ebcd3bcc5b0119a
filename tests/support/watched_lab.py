"""The lab's command, with one script put first in its page to note errors. WebKit's driver gives no console log."""

import jinja2

from collinearity_lab.hosts.cli import main
from collinearity_lab.render.templating import TEMPLATES

# In sessionStorage, so that they outlast a reload.
WATCH = """<script>
const noteError = text => sessionStorage.setItem("errors", `${sessionStorage.getItem("errors") ?? ""}${text}\\n`)
addEventListener("error", event => noteError(event.message))
addEventListener("unhandledrejection", event => noteError(event.reason))
console.error = (...words) => noteError(words.join(" "))
</script>"""

if __name__ == "__main__":
    name = "hosts/page/document.html"
    page = TEMPLATES.loader.get_source(TEMPLATES, name)[0].replace("</title>", f"</title>{WATCH}", 1)
    TEMPLATES.loader = jinja2.ChoiceLoader([jinja2.DictLoader({name: page}), TEMPLATES.loader])
    raise SystemExit(main())

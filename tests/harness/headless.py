"""The whole application without a browser: a `Host` that keeps everything in memory."""

import html
import re
from pathlib import Path

from harness.storage import TabStorage
from olslab.app.application import Application
from olslab.app.browser.host import Event


class MemoryHost(TabStorage):
    def __init__(self, stored=None, remembered=None, lms_api=None):
        super().__init__(stored, remembered)
        self.timers = {}
        self.screen = None
        self.html = ""
        self.downloads = []
        self.clipboard = None
        self.images = []
        self.lms_api = lms_api
        self.files = {}
        """By URL, the tables that can be fetched."""
        self.webgl = True
        self.framed = False
        self.still = False
        self.online = True
        self.handover = self.handed_back = ""

    def show(self, screen):
        self.screen = screen
        if screen.parts[0].startswith('<div id="page"'):
            self.html = screen.parts[0]

    def later(self, name, milliseconds):
        self.timers[name] = milliseconds

    def ring(self, *names):
        """Let these timers run out, if they are set."""
        due = [name for name in names if self.timers.pop(name, None) is not None]
        self.replies.extend(Event(name, kind="reply") for name in due)

    def load(self, module):
        self.replies.append(Event("loaded", module, "reply"))

    def fetch(self, url, most_bytes):
        self.replies.append(Event("open.download", url, payload=self.files[url]))

    def has_webgl(self):
        return self.webgl

    def is_framed(self):
        return self.framed

    def prefers_still(self):
        return self.still

    def address(self):
        return "" if self.lms_api else "https://course.example/ols/"

    def style_sheet(self):
        sheets = sorted((Path(__file__).parents[2] / "web" / "css").glob("*.css"))
        return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)

    def hold(self, content):
        return content

    def download(self, file_name, pieces, media_type):
        self.downloads.append((file_name, b"".join(pieces)))

    def copy(self, text, html):
        self.clipboard = text, html
        self.replies.append(Event("copied", kind="reply"))

    def image(self, reply, svg, way, width, height):
        self.images.append((svg, way, width, height))
        self.replies.append(Event(reply, "There is no browser to draw in.", "failed"))

    def site_files(self, reply):
        self.replies.append(Event(reply, "There is no site to pack.", "failed"))

    def lms(self, function, *arguments):
        return self.lms_api and self.lms_api(function, *arguments)

    def is_online(self):
        return self.online

    def take_handover(self):
        text, self.handover = self.handover, ""
        return text

    def hand_back(self, text):
        self.handed_back = text

    def report_fault(self, error):
        raise error


class App:
    """`App(example="cars", view="predict")` opens as that query would; then `send` events."""

    def __init__(self, fragment="", host=None, *, history=None, **query):
        self.host = host or MemoryHost()
        self.application = Application(self.host)
        self.session = self.application.session
        address = self.host.visit(query, fragment, history)
        self.send("open.address", kind="reply", payload=address)
        self.host.list_work()
        self._answer()

    def new_tab(self, fragment="", *, history=None, **query):
        """Another page in the same browser."""
        host = MemoryHost(self.host.stored, self.host.remembered, self.host.lms_api)
        host.framed, host.files = self.host.framed, self.host.files
        return App(fragment, host, history=history, **query)

    def close(self):
        self.send("leaving", kind="reply")
        self.host.close()
        return self

    def reload(self):
        host = self.close().host
        return self.new_tab(host.fragment, history=host.history, **host.query)

    def revisit(self):
        """The same address after a restart, or in a frame whose course page was loaded again."""
        return self.close().new_tab(self.host.fragment, **self.host.query)

    def send(self, name, value="", kind="change", **more):
        """Send an event, then the browser's replies, and run any long job to its end."""
        self.host.replies.append(Event(name, value, kind, **more))
        return self._answer()

    def _answer(self):
        while self.host.replies:
            self.application.handle(self.host.replies.popleft())
            self.host.ring("step", "work.save")
        return self

    def open(self, content, name="table.csv"):
        payload = content.encode() if isinstance(content, str) else content
        return self.send("open.file", name, payload=payload)

    @property
    def state(self):
        return self.session.state

    @property
    def page(self):
        return self.session.page

    @property
    def figures(self):
        """The JSON that plotly would be given, by the plot's name."""
        versions = self.host.screen.figures
        return {name: self.page.plotly(name) if versions[name] else "" for name in versions}

    def cells(self, name):
        """The lines of a table on the page, as they are written."""
        return self.page.style.rows(self.page.tables[name])

    @property
    def text(self):
        """What the page reads as, with single spaces."""
        inline = re.sub(r'<span class="unbroken">([^<]*)</span>', r"\1", self.host.html)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())

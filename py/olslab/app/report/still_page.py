"""The page as a report has it: one moment's results, with no controls."""

from olslab.app.loop.instalments import Allowance, Unfinished
from olslab.app.loop.page import Page
from olslab.app.loop.sections import Section, Slides
from olslab.app.loop.tasks import Task
from olslab.app.model.analysis import Analysis
from olslab.app.widgets.controls import or_why_not
from olslab.jobs import Job


class StillPage(Page):
    is_live = False

    def __init__(self, page: Page, styles: str = "") -> None:
        super().__init__(page.session)
        self.state = page.state
        self._analysis = page.analysis
        self._is_large = page._is_large
        self._styles = styles
        self._waiting: list[Task] = []

    @property
    def analysis(self) -> Analysis:
        return self._analysis

    @property
    def error(self) -> None:
        return None

    @property
    def style_sheet(self) -> str:
        return self._styles

    def _ask_for(self, task: Task) -> None:
        self._waiting.append(task)

    def slides_of(self, section: Section) -> Job[Slides]:
        """A section's content, once all the long work that it asks for is done."""
        allowance = Allowance()
        while True:
            allowance.renew(goes_on=True)
            self.allowance = allowance
            try:
                content = or_why_not(lambda: section.build(self))
                if not self._waiting:
                    return content if isinstance(content, Slides) else Slides([content])
            except Unfinished as unfinished:
                self._waiting.append(unfinished.task)
            finally:
                self.allowance = None
            yield 0
            while self._waiting:
                task = self._waiting.pop()
                while not task.advance():
                    yield task.fraction

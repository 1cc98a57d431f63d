"""A seeded random walk through the page, using whatever controls it shows.

A longer run than the tests make: `python -m harness.walk.walker FIRST_SEED SEEDS [STEPS]`.
"""

import random
import re
import sys
import time
import traceback
from collections import Counter
from functools import partial
from itertools import count
from unittest.mock import Mock, patch

from harness.headless import App
from harness.markup import Markup
from harness.walk import invariants, odd_data
from olslab.app.browser.host import Event
from olslab.app.browser.pointer import locate
from olslab.app.loop import tasks
from olslab.app.sharing import links
from olslab.data.columns import cell_text
from olslab.data.examples import EXAMPLES
from olslab.data.wording import quote_name

PLOT_SIZE = 600, 400
MOST_SECONDS = 10
_MOST_OF_A_SLICE = 0.6 * tasks.SLICE_SECONDS
_LINK = re.compile(r"(?<=#)ols=[\w-]+")
_LEAVING = ("open.", "work.", "model.", "dialog", "view", "undo", "redo", "shown.side")


class Walk:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.ledger = invariants.Ledger()
        self.app = self.ledger.watch(App(example=self.chance.choice(sorted(EXAMPLES))))
        self.other_tab = None
        self.log = []
        self.used = Counter()
        self.settings = {}
        """For each setting seen, a state in which it had just been changed."""
        self.look()
        if self.chance.random() < 0.85:
            self._open_odd_table()

    def run(self, steps):
        for _ in range(steps):
            self.step()
        self.ledger.check(self.app.host.stored)
        return self

    def step(self):
        before, past = self.app.state, self.app.session.history.past
        depth, started = len(past), time.process_time()
        self._choose()()
        assert time.process_time() - started < MOST_SECONDS, "one action took too long"
        app = self.app
        self.check()
        is_a_step = app.session.history.past is past and len(past) == depth + 1
        if (
            is_a_step
            and self.chance.random() < 0.2
            and self.log[-1][0] != "redo"
            and not app.session.task
        ):
            invariants.check_undo(app, before)
            self.look()
        for name, _ in app.state.settings.items() - before.settings.items():
            if app.page.error is None or name not in self.settings:
                self.settings[name] = app.state

    def look(self):
        self.markup = Markup(self.app.host.html)

    def check(self):
        self.look()
        invariants.check_page(self.app, self.markup)
        invariants.check_current(self.app)

    def tamper(self, name, text):
        """Open a link in which a setting that the walk has seen holds any text."""
        state = self.settings[name].with_settings({name: text})
        self.log.append(("(link with)", name, text))
        started = time.process_time()
        app = App(links.to_fragment(state))
        assert time.process_time() - started < MOST_SECONDS, "the link took too long"
        invariants.check_page(app, Markup(app.host.html))

    def _choose(self):
        app, chance = self.app, self.chance
        luck = chance.random()
        if luck < 0.5 and (link := _LINK.search(app.host.html)):
            return partial(self._open_link, link[0])
        if app.host.timers and luck < 0.4:
            return self._let_time_pass
        if app.page.error and not app.session.dialog and luck > 0.7:
            return chance.choice((self._type_formula, self._type_formula, self._open_odd_table))
        if app.session.dialog or luck < 0.8:
            return self._use_a_control
        moves = [self._change_view] * 5 + [self._type_formula] * 4 + [self._select_row] * 2
        moves += [self._reload, self._switch_tab, self._open_saved_work] * 2
        return chance.choice([*moves, self._open_odd_table, self._follow_link])

    def send(self, name, value="", kind="change", **more):
        self.log.append((name, value, kind, more))
        session = self.app.session
        is_clearing = name == "clear.confirm" and session.dialog == "clear"
        is_deleting = name == "recent.delete" and value == session.fields.get("recent.deleting")
        if is_deleting:
            self.ledger.check(self.app.host.stored)
            others = self.app.host.stored.keys() - {value}
            worked_on = {w for w in others if not self.app.host.stored.summaries[w]["untouched"]}
        self._deliver(name, value, kind, **more)
        if is_deleting:
            assert worked_on <= self.app.host.stored.keys(), "more was deleted than was named"
        if is_clearing or is_deleting:
            self.ledger.write_off(self.app.host.stored)

    def _deliver(self, name, value, kind, **more):
        app, host = self.app, self.app.host
        if self.chance.random() < 0.7:
            app.send(name, value, kind, **more)
            return
        # Long work is left after its first slice, so that the next action interrupts it.
        host.replies.append(Event(name, value, kind, **more))
        with patch.object(tasks, "time", Mock(perf_counter=count(0, _MOST_OF_A_SLICE).__next__)):
            while host.replies:
                app.application.handle(host.replies.popleft())
                host.ring("work.save")

    def _let_time_pass(self):
        name = self.chance.choice(sorted(self.app.host.timers))
        del self.app.host.timers[name]
        self.send(name, kind="reply")

    def _change_view(self):
        state = self.app.state
        self.send(
            "view",
            self.chance.choice(
                (*state.views, *["assignment" if state.assignment else "teach"] * 2)
            ),
            "click",
        )
        if self.chance.random() < 0.4:
            for control in Markup(self.app.host.html).controls:
                if control.kind == "details" and "open" not in control.attributes:
                    self.send(control.name, "1")

    def _type_formula(self):
        if any(control.name == "model.formula" for control in self.markup.controls):
            self.send("model.formula", self._formula(), "input")
        else:
            self._change_view()

    def _select_row(self):
        self.send(
            "select", str(self.chance.randrange(len(self.app.state.data.table) or 1)), "click"
        )

    def _open_odd_table(self):
        self.send("open.file", "odd.csv", payload=odd_data.odd_table(self.chance).encode())
        self.look()

    def _reload(self):
        self.log.append(("(reload)",))
        self.ledger.check(self.app.host.stored)
        host = self.app.host
        was_deleted = host.history and host.history not in host.stored
        if not (was_deleted or self.app.state.assignment):
            self.app = self.ledger.watch(invariants.reloaded(self.app))

    def _switch_tab(self):
        self.log.append(("(other tab)",))
        other = self.other_tab or self.ledger.watch(self.app.new_tab())
        self.app, self.other_tab = other, self.app
        self.app.host.list_work()
        self.send("dismiss", kind="click")

    def _open_saved_work(self):
        if not self.app.state.assignment:
            self.send("dialog", "recent", "click")

    def _move_to(self, app):
        """Go on in somebody else's browser."""
        self.ledger.check(self.app.host.stored)
        self.ledger = invariants.Ledger()
        self.app, self.other_tab = self.ledger.watch(app), None

    def _follow_link(self):
        self.log.append(("(link)",))
        self._move_to(invariants.shared(self.app))

    def _open_link(self, fragment):
        """Become the reader, or the student, of a link that the page offers."""
        self.log.append(("(offered link)",))
        self._move_to(App(fragment))

    def _use_a_control(self):
        """Each kind of control is as likely as another, however many of it there are."""
        kinds = {}
        for control in self.markup.controls:
            kinds.setdefault((control.name.partition(":")[0], control.kind), []).append(control)
        weights = [
            (0.3 if name.startswith(_LEAVING) else 1) * (3 if kind == "details" else 1)
            / (1 + self.used[name, kind]) ** 0.5
            for name, kind in kinds
        ]  # fmt: skip
        [key] = self.chance.choices(list(kinds), weights)
        self.used[key] += 1
        control = self.chance.choice(kinds[key])
        getattr(self, f"_use_{control.kind}")(control.name, control.attributes, control.options)

    def _use_button(self, name, given, _):
        # The browser drops the second of two quick clicks, but not of two slow ones.
        for _ in range(2 if self.chance.random() < 0.15 else 1):
            self.send(name, given.get("value", ""), "click")

    def _use_select(self, name, _, options):
        self.send(name, self.chance.choice(options or [""]))

    def _use_checkbox(self, name, given, _):
        self.send(name, "" if "checked" in given else given["value"])

    def _use_radio(self, name, given, _):
        self.send(name, given["value"])

    def _use_details(self, name, given, _):
        self.send(name, "" if "open" in given and self.chance.random() < 0.3 else "1")

    def _use_range(self, name, given, _):
        low, high = float(given.get("min", 0)), float(given.get("max", 100))
        step = float(given.get("step", "1").replace("any", "0")) or (high - low) / 100
        steps = round((high - low) / step) if step else 0
        value = f"{low + step * self.chance.choice((0, steps, self.chance.randint(0, steps))):.12g}"
        for kind in ("move", "change") if "data-follow" in given else ("input",):
            self.send(name, value, kind)

    def _use_text(self, name, given, _):
        text = self._formula() if "formula" in name else self._text()
        if given.get("type") == "text":
            text = text.replace("\n", " ")
        self.send(name, text, "change" if "data-commit" in given else "input")

    def _use_file(self, name, *_):
        files = [content for _, content in self.app.host.downloads[-2:]]
        self.send(name, "odd.csv", payload=self.chance.choice([self._block().encode(), *files]))

    def _use_paste(self, name, *_):
        self.send(name, self._block(), "paste", source=self._field_under(name))

    def _use_keys(self, name, given, keys):
        source = given.get("data-plot") or given.get("name") or self._field_under(name)
        key = self.chance.choice(("", "", "Shift+")) + self.chance.choice(keys)
        if source or not name.endswith(".move"):
            self.send(name, key, "key", source=source)

    def _use_click(self, name, given, _):
        figure = self.app.page.figures[given["data-plot"]]
        if not figure.is_3d:
            event = locate(Event(name, x=self._across(), y=self._across()), figure, *PLOT_SIZE)
            self.send(name, kind="click", source=given["data-plot"], x=event.x, y=event.y)

    def _use_drag(self, name, given, _):
        source = given["data-plot"]
        for kind in ("down", "move", "move", "up"):
            if (figure := self.app.page.figures.get(source)) is None:
                return
            event = locate(
                Event(name, "", kind, source, self._across(), self._across()), figure, *PLOT_SIZE
            )
            rows = [each.rows + 1 for each in figure.points if each.total]
            on_point = kind == "down" and rows and len(rows[0]) and self.chance.random() < 0.6
            row = int(self.chance.choice(rows[0])) - 1 if on_point else event.row
            self.send(name, kind=kind, source=source, x=event.x, y=event.y, row=row)

    def _across(self):
        return self.chance.uniform(-20, PLOT_SIZE[0])

    def _field_under(self, name):
        """A field that a key or paste for the event `name` may come from."""
        view = name.partition(".")[0]
        fields = [c.name for c in self.markup.controls if c.kind == "text"]
        cells = [field for field in fields if field.startswith(f"{view}.cell")]
        return self.chance.choice(cells or [""])

    def _names(self):
        names = self.app.state.data.table.names
        chosen = self.chance.sample(names * (1 if len(names) > 2 else 3), 3)
        return dict(zip("yab", map(quote_name, chosen), strict=True))

    def _formula(self):
        pattern = f"{self.chance.choice(odd_data.RESPONSES)} ~ {self.chance.choice(odd_data.TERMS)}"
        formula = pattern.format(**self._names())
        return formula if self.chance.random() < 0.9 else formula[: self.chance.randrange(9)]

    def _cell(self):
        table = self.app.state.data.table
        column = self.chance.choice(table.columns)
        return cell_text(column, self.chance.randrange(len(table))) if len(table) else ""

    def _text(self):
        chance = self.chance
        expression = chance.choice(odd_data.EXPRESSIONS).format(**self._names())
        number = chance.choice(odd_data.NUMBERS)
        silly = chance.choice(odd_data.TEXTS + odd_data.NAMES)
        return chance.choice((number, number, number, self._cell(), expression, silly))

    def _block(self):
        """Some cells as a spreadsheet copies them, perhaps under the table's own header."""
        if self.chance.random() < 0.3:
            return odd_data.odd_table(self.chance)
        names = self.app.state.data.table.names
        rows = [[self._cell() for _ in names] for _ in range(self.chance.randint(2, 4))]
        return "\n".join(map("\t".join, [names] * self.chance.randrange(2) + rows))


def main(first, seeds, steps=100):
    """Print each different fault once, with the seed and the events that led to it."""
    faults, events = Counter(), 0
    for seed in range(first, first + seeds):
        walk = Walk(seed)
        try:
            for name in walk.run(steps).settings:
                walk.tamper(name, walk.chance.choice(odd_data.SETTINGS))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            key = frames[-1].filename, frames[-1].lineno, str(error)[:20]
            faults[key] += 1
            if faults[key] == 1:
                state = walk.app.state
                print(f"seed {seed}, {state.view}, {state.model.formula[:80]}: {error!r:.400}")
                print(*(f"  {event!r:.160}" for event in walk.log[-2:]), sep="\n")
                print(*(f"    {f.filename}:{f.lineno} {f.line}" for f in frames[-3:]), sep="\n")
        events += len(walk.log)
    print(f"{events} events, {faults.total()} walks failed, {len(faults)} different faults")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

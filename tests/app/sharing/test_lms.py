"""A package under a player that loses things and says that it has not."""

import random
import time

import pytest

from harness.headless import App, MemoryHost
from harness.homework import answer, area, assignment_on, link_to, right_texts, sign_in, work_of
from harness.lms.moodle import SAVED, SCORE, STATUS, Moodle, Player
from harness.storage import Database
from olslab.app.model.state import example_state
from olslab.app.sharing import staleness
from olslab.app.sharing.links import to_fragment
from olslab.app.views.assignment.course_record import _suspend_data
from olslab.assignments import progress
from olslab.assignments.formats.codes import read_codes
from olslab.assignments.papers import paper_for
from olslab.assignments.progress import Entry

KINDS = ["coefficient", "r_squared", "sigma"]
ASSIGNMENT = assignment_on(kinds=KINDS, attempts=2)
LINK = link_to(ASSIGNMENT)
REPLACEMENT = link_to(assignment_on(kinds=KINDS, title="Mended"))
ANALYSIS = to_fragment(example_state("cars"))


class Computer:
    def __init__(self, moodle):
        self.moodle, self.remembered, self.stored = moodle, {}, Database()

    def launch(self, student="ada", link=LINK, player=None, **options):
        self.stored.locks.clear()  # The last launch's page has been closed.
        self.player = player or Player(self.moodle, student, **options)
        return App(link, MemoryHost(self.stored, self.remembered, self.player))


@pytest.fixture
def moodle():
    return Moodle()


@pytest.fixture
def computer(moodle):
    return Computer(moodle)


def test_an_answer_that_never_arrived_is_sent_at_the_next_launch(moodle, computer):
    app = answer(computer.launch(), 0)
    moodle.state = "unreachable"
    answer(app, 1).send("leaving")
    assert "saved in your course" not in app.text and moodle.grade("ada")[0] == "33.33"
    [code], _ = read_codes(ASSIGNMENT, area(app, "assignment.code"))
    assert code.progress == work_of(app).progress
    moodle.state = "up"
    assert "Score: 2 of 3" in computer.launch().text
    assert moodle.grade("ada") == ("66.67", "incomplete", "suspend")


def test_a_lost_score_goes_again_with_an_answer_that_does_not_change_it(moodle, computer):
    app = computer.launch()
    moodle.state = "unreachable"
    answer(app, 0)
    moodle.state = "up"
    answer(app, 1, "0.1")
    assert moodle.grade("ada")[0] == "33.33"


@pytest.mark.parametrize("starts_once", [False, True])
def test_trying_again_posts_what_the_player_takes_as_sent(moodle, computer, starts_once):
    app = answer(answer(computer.launch(starts_once=starts_once), 0), 1)
    moodle.state = "erring"
    assert "did not save" in answer(app, 2).text
    assert "did not save" in app.send("assignment.save").text
    moodle.state = "up"
    assert "did not save" not in app.send("assignment.save").text
    assert moodle.grade("ada") == ("100", "completed", "") and "ada" in moodle.completed
    assert "Score: 3 of 3" in Computer(moodle).launch().text


def test_a_browser_that_is_offline_says_so_and_sends_when_it_is_back(moodle, computer):
    app = computer.launch()
    moodle.state, app.host.online = "unreachable", False
    assert "did not save" in answer(app, 0).text
    moodle.state, app.host.online = "up", True
    assert "did not save" not in app.send("returning", kind="reply").text
    assert moodle.grade("ada")[0] == "33.33"


def test_a_frame_reloaded_under_the_same_player_is_not_fooled_by_its_memory(moodle, computer):
    app = computer.launch()
    moodle.state = "erring"
    answer(app, 0).send("leaving")
    moodle.state = "up"
    computer.launch(player=computer.player)
    assert moodle.grade("ada")[0] == "33.33"


def test_finishing_a_reloaded_frame_posts_what_was_lost_in_silence(moodle, computer):
    app = computer.launch()
    moodle.state = "unreachable"
    answer(app, 0).send("leaving")
    moodle.state = "up"
    computer.launch(player=computer.player).send("assignment.finish")
    assert moodle.grade("ada")[0] == "33.33"


def test_answers_from_two_computers_are_merged(moodle, computer):
    app = computer.launch()
    moodle.state = "unreachable"
    answer(app, 0).send("leaving")
    moodle.state = "up"
    answer(answer(Computer(moodle).launch(), 1), 0, "1").send("leaving")
    assert "Score: 2 of 3" in computer.launch().text and moodle.grade("ada")[0] == "66.67"


@pytest.mark.parametrize("restarts_elsewhere", [False, True])
@pytest.mark.parametrize("launches", [1, 2])
def test_a_reset_holds(moodle, computer, launches, restarts_elsewhere):
    for index in range(launches):
        answer(computer.launch(), index).send("leaving")
    moodle.reset("ada")
    if restarts_elsewhere:
        Computer(moodle).launch().send("leaving")
    for _ in range(2):
        app = computer.launch().send("leaving")
        assert not work_of(app).is_begun and SCORE not in moodle.tracks["ada"]
        # Only a second launch could show that the LMS ever had the answers.
        assert ("Bring them back" in app.text) == (launches == 1)


def test_a_tab_from_before_a_reset_does_not_undo_it(moodle, computer):
    old = answer(computer.launch(), 0)
    moodle.reset("ada")
    computer.launch().send("leaving")
    old.send("leaving")
    assert not work_of(computer.launch()).is_begun


@pytest.mark.parametrize("events", [["assignment.finish"], ["leaving", "returning"], ["leaving"]])
@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_page_with_nothing_new_leaves_a_mark_from_elsewhere(moodle, computer, events, is_resumed):
    if is_resumed:
        answer(computer.launch(), 0).send("leaving")
    left_open = computer.launch()
    answer(answer(answer(Computer(moodle).launch(), 0), 1), 2)
    for event in events:
        left_open.send(event)
    assert moodle.grade("ada")[:2] == ("100", "completed")
    assert "Score: 3 of 3" in Computer(moodle).launch().text


@pytest.fixture
def wait(monkeypatch):
    """Lets minutes pass."""
    waits = []
    monkeypatch.setattr(staleness, "time", lambda: time.time() + 60 * sum(waits))
    return waits.append


ASKED = "Have you worked on this assignment elsewhere"
STALE_USES = {
    "check": lambda app: answer(app, 2, "0.1"),
    "double click": lambda app: answer(app, 2, "0.1").send("assignment.check:2"),
    "type": lambda app: app.send("assignment.answer:2:0", "0.1", "input"),
    "finish": lambda app: app.send("assignment.finish"),
    "try again": lambda app: app.send("assignment.save"),
    "network": lambda app: app.send("returning"),
}


@pytest.mark.parametrize("use", STALE_USES)
@pytest.mark.parametrize("by_back", [False, True])
@pytest.mark.parametrize("first_save", ["up", "erring"])
def test_a_stale_page_leaves_newer_work_alone(moodle, computer, wait, use, by_back, first_save):
    old = computer.launch()
    moodle.state = first_save
    answer(old, 0)
    if by_back:
        old.send("leaving")
    moodle.state = "up"
    answer(answer(Computer(moodle).launch(), 0), 1).send("leaving")
    newer = dict(moodle.tracks["ada"])
    wait(2 if by_back else 11)
    if by_back:
        old.send("returning")
    STALE_USES[use](old).send("leaving")
    assert moodle.tracks["ada"] == newer and newer[SCORE] == "66.67"
    assert "Score: 2 of 3" in computer.launch().text


def test_closing_an_old_tab_does_not_send_what_it_heard_from_another(moodle, computer, wait):
    old = computer.launch()
    answer(computer.launch(), 0).send("leaving")
    answer(Computer(moodle).launch(), 1).send("leaving")
    wait(11)
    old.send("answers_changed").send("leaving")
    assert moodle.grade("ada")[0] == "66.67"


def test_an_old_tab_takes_up_a_newer_one_in_the_same_browser(moodle, computer):
    old = answer(computer.launch(), 0)
    answer(computer.launch(), 1)
    assert "Score: 2 of 3" in answer(old, 2, "0.1").text and moodle.grade("ada")[0] == "66.67"


def test_what_was_typed_in_a_stale_page_is_checked_after_a_new_launch(moodle, computer, wait):
    old = answer(computer.launch(), 0)
    answer(Computer(moodle).launch(), 1)
    wait(11)
    assert ASKED in answer(old, 2).text and work_of(old).progress[2].tries == 0
    old.send("leaving")
    assert ASKED not in computer.launch().send("assignment.check:2").text
    assert moodle.grade("ada")[0] == "100"


def test_a_student_who_only_paused_carries_on_with_one_press(moodle, computer, wait):
    app = answer(computer.launch(), 0)
    wait(11)
    assert 'name="assignment.check:1" value="confirmed"' in answer(app, 1).host.html
    assert ASKED not in app.send("assignment.check:1", "confirmed").text
    assert moodle.grade("ada")[0] == "66.67"
    assert ASKED not in answer(app, 2).text and moodle.grade("ada")[0] == "100"


def test_steady_work_is_never_interrupted(moodle, computer, wait):
    app = computer.launch().send("leaving").send("returning")
    for index in range(3):
        wait(9)
        answer(app, index)
    assert moodle.grade("ada")[0] == "100"


def test_a_stale_page_does_not_undo_a_reset(moodle, computer, wait):
    answer(computer.launch(), 0).send("leaving")
    old = computer.launch()
    moodle.reset("ada")
    wait(11)
    answer(old, 1).send("leaving")
    assert "Score: 0 of 3" in computer.launch().text and SCORE not in moodle.tracks["ada"]


def test_a_new_attempt_that_an_old_page_wrote_over_can_be_brought_back(moodle, computer):
    old = answer(Computer(moodle).launch(), 0, "1")
    moodle.reset("ada")
    answer(answer(computer.launch(), 0), 1).send("leaving")
    computer.launch().send("leaving")
    answer(old, 2, "0.1")
    app = computer.launch()
    assert "worth 2 points," in app.text
    app.send("assignment.recover")
    assert moodle.grade("ada")[0] == "66.67"


def test_a_first_visit_that_was_refused_throughout_is_no_reset(moodle, computer):
    moodle.state = "erring"
    answer(computer.launch(), 0).send("leaving")
    moodle.state = "up"
    assert "Score: 1 of 3" in computer.launch().text and moodle.grade("ada")[0] == "33.33"


def test_a_first_visit_that_was_lost_in_silence_can_be_brought_back(moodle, computer):
    moodle.state = "unreachable"
    answer(computer.launch(), 0).send("leaving")
    computer.launch(player=computer.player).send("leaving")
    moodle.state = "up"
    computer.launch().send("leaving")
    app = computer.launch()
    assert "worth 1 point," in app.text
    assert "Bring them back" not in app.send("assignment.recover").text
    assert moodle.grade("ada")[0] == "33.33"


def test_completion_finishes_once_and_does_not_suspend(moodle, computer):
    app = answer(answer(computer.launch(starts_once=True), 0), 1)
    assert not moodle.completed
    answer(answer(app, 2, "0"), 2, "-1")
    assert moodle.grade("ada") == ("66.67", "completed", "") and "ada" in moodle.completed
    app.send("assignment.finish").send("returning").send("leaving")
    assert computer.player.calls.index("LMSFinish") == len(computer.player.calls) - 1
    assert "Score: 2 of 3" in computer.launch().text
    assert computer.player.is_running and "LMSCommit" not in computer.player.calls


def test_a_mark_outlasts_a_system_that_drops_the_data_of_finished_work(moodle, computer):
    answer(answer(answer(computer.launch(), 0), 1), 2)
    del moodle.tracks["ada"][SAVED]
    Computer(moodle).launch().send("leaving")
    assert moodle.grade("ada") == ("100", "completed", "")
    assert "Score: 3 of 3" in computer.launch().text


@pytest.mark.parametrize("starts_once", [False, True])
@pytest.mark.parametrize("events", [["assignment.finish"] * 2, ["leaving", "returning"]])
def test_answers_after_the_session_has_ended(moodle, computer, events, starts_once):
    app = answer(computer.launch(starts_once=starts_once), 0)
    assert not app.send(events[0]).host.lms_api.is_running
    assert moodle.grade("ada") == ("33.33", "incomplete", "suspend")
    assert ("did not save" in answer(app.send(events[1]), 1).text) == starts_once
    if starts_once:
        computer.launch()
    assert moodle.grade("ada")[0] == "66.67"


def test_back_reconnects_at_once_but_save_and_finish_is_final(computer):
    app = computer.launch().send("leaving").send("returning")
    assert computer.player.is_running
    app.send("assignment.finish").send("returning")
    assert not computer.player.is_running and "Sent to your course" in app.text


@pytest.mark.parametrize("by", ["assignment.reconnect", "returning", "leaving", "check", "launch"])
def test_answers_given_without_the_api_are_sent_when_it_returns(moodle, computer, by):
    player = Player(moodle, "ada")
    player.is_missing = True
    app = answer(sign_in(computer.launch(player=player), "Ada"), 0)
    assert "does not have these answers" in app.text
    player.is_missing = False
    if by == "launch":
        computer.launch()
    elif by == "check":
        answer(app, 1, "0.1")
    else:
        app.send(by)
    assert moodle.grade("ada")[0] == "33.33"
    assert not any(key.startswith("answers:browser") for key in computer.remembered)


def test_answers_to_another_identifiers_data_do_not_go_to_the_gradebook(moodle, computer):
    player = Player(moodle, "s1")
    player.is_missing = True
    app = answer(sign_in(computer.launch(player=player), "Ada"), 0)
    player.is_missing = False
    assert "knows you as s1" in app.send("assignment.reconnect").text
    assert "Score: 1" in app.text and not moodle.tracks["s1"]
    answer(app.send("assignment.leave"), 1)
    assert moodle.grade("s1")[0] == "33.33" and computer.player.calls.count("LMSInitialize") == 1


def test_working_without_the_api_does_not_reopen_a_finished_question(moodle, computer):
    answer(answer(computer.launch(), 0, "1"), 0, "2").send("leaving")
    player = Player(moodle, "ada")
    player.is_missing = True
    answer(sign_in(computer.launch(player=player), "ada"), 0)
    assert "Score: 0" in computer.launch().text


def test_a_replaced_package_changes_nothing_until_an_answer_is_checked(moodle, computer):
    answer(answer(computer.launch(), 0), 1).send("leaving")
    before = dict(moodle.tracks["ada"])
    app = computer.launch(link=REPLACEMENT)
    assert "a score of 66.67%" in app.text
    app.send("assignment.answer:0:0", "5", "input").send("assignment.finish").send("leaving")
    assert moodle.tracks["ada"] == before
    answer(computer.launch(link=REPLACEMENT), 0, "1").send("leaving")
    assert moodle.grade("ada")[0] == "0"
    assert "Score: 2 of 3" in Computer(moodle).launch().text
    assert moodle.grade("ada")[0] == "66.67"


def test_suspend_data_fits_however_many_packages_came_before():
    longest = "1/" + "x" * 2098
    for size in range(1980, 1990):
        text = _suspend_data("0123abcd", [longest, "y" * size, "z" * 40])
        assert len(text) < 4096 and text.split(";")[1] == longest


def test_version_1_in_the_lms_and_in_the_browser_is_merged(moodle, computer):
    first, second, _ = (Entry(1, right_texts(p)) for p in paper_for(ASSIGNMENT, "ada").problems)
    saved = progress.dump(ASSIGNMENT, "ada", (first, Entry(), Entry()))
    moodle.tracks["ada"] = {SAVED: saved, SCORE: "33.33", STATUS: "incomplete"}
    key = f"answers:lms:{progress.owner(ASSIGNMENT, b'ada'.hex())}"
    computer.remembered[key] = progress.dump(ASSIGNMENT, "ada", (first, second, Entry()))
    assert "Score: 2 of 3" in computer.launch().text and moodle.grade("ada")[0] == "66.67"
    moodle.reset("ada")
    assert "Score: 0 of 3" in computer.launch().text


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_failures_loses_a_mark(moodle, seed):
    chance, computers = random.Random(seed), [Computer(moodle), Computer(moodle)]
    computers[0].launch().send("leaving")
    earned = set()
    for _ in range(3):
        app = chance.choice(computers).launch(starts_once=chance.random() < 0.5)
        for _ in range(4):
            moodle.state = chance.choice(["up", "unreachable", "erring"])
            index, step = chance.randrange(3), chance.random()
            if step < 0.3:
                app.send(chance.choice(["assignment.save", "assignment.finish", "returning"]))
            else:
                answer(app, index, *([f"-{step:.4f}"] if step < 0.7 else []))
        earned |= {index for index in range(3) if work_of(app).is_right(index)}
        if chance.random() < 0.5:
            app.send("leaving")
    moodle.state = "up"
    for computer in computers:
        computer.launch().send("leaving")
    assert float(moodle.tracks["ada"].get(SCORE, 0)) == round(100 * len(earned) / 3, 2)


def test_a_package_with_no_assignment_is_completed(moodle, computer):
    app = computer.launch(link=ANALYSIS)
    assert moodle.grade("ada") == (None, "completed", "")
    app.send("view", "teach").send("teach.preview").send("leaving")
    assert "ada" in moodle.completed and moodle.grade("ada") == (None, "completed", "")


def test_each_learner_comes_back_to_their_own_edits(computer):
    computer.launch(link=ANALYSIS).send("exclude", "3").send("leaving")
    assert not computer.launch("bob", ANALYSIS).state.data.excluded
    assert computer.launch("ada", ANALYSIS).state.data.excluded == {3}
    assert computer.launch("ada", to_fragment(example_state("trees"))).state.data.name == "trees"

import pytest

from harness.headless import App, MemoryHost
from olslab.app.sharing import links
from olslab.app.storage import saved


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b"%PDF-1.4\n", 10**10])
def test_a_file_that_is_no_table_leaves_the_analysis_as_it_was(content):
    app = App(example="cars").send("level", "90")
    before = app.state
    assert app.open(content).session.message
    assert app.state is before


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ("x,y\n2,1\n2,3\n2,4\n", "the same in every row"),
        ("x,y\n1.5,1\n2.5,3\n", "only 2 rows"),
        ("x,y\n1.5,2\n2.5,4\n4.5,8\n", "The fit is perfect"),
    ],
)
def test_degenerate_data_gets_a_plain_sentence_in_every_view(content, sentence):
    app = App().open(content).send("model.formula", "y ~ x")
    for view in app.state.views:
        text = app.send("view", view).text
        assert sentence in text
        assert not {"nan", "NaN", "inf", "None"} & set(text.split())


def test_an_ambiguous_number_is_asked_about():
    app = App().open('x;y\n1.5e0;"1,234"\n2;"2,345"\n4;"3,111"\n'.replace("1.5e0", "1"))
    assert app.session.dialog == "question"
    assert app.state.data.name == "trees"
    assert app.send("question.answer", "comma").state.data.table["y"].values[0] == 1.234


def test_a_saved_analysis_opens_from_a_file_or_a_paste():
    content = saved.dump(App(example="cars", view="predict").state)
    assert App().open(content).state.view == "predict"
    assert App().send("open.text", content.decode()).state.data.example == "cars"


def test_an_embed_can_limit_the_views_and_lock_the_data():
    app = App().send("dialog", "share").send("share.way", "embed").send("share.locked", "1")
    app.send("share.view:data", "").send("share.copy")
    embed = App(app.host.clipboard[0].partition("#")[2].partition('"')[0])
    assert "data" not in embed.state.views
    assert embed.send("view", "data").state.view == "fit"
    assert "fixed by whoever shared it" in embed.open("x,y\n1,2\n2,3\n4,4\n").text
    assert "Edit points" not in embed.text


def test_too_much_data_for_a_link_gets_the_saved_file():
    rows = "\n".join(f"{k**0.5:.9f},{k**0.3:.9f}" for k in range(links.LONGEST_LINK // 4))
    app = App().open("x,y\n" + rows).send("dialog", "share")
    assert "too much data for a link" in app.text
    assert len(saved.load(app.send("share.file").host.downloads[0][1]).data.table) == len(
        app.state.data.table
    )


def test_a_formula_typed_while_the_file_was_on_its_way_is_kept():
    app = App().send("model.formula", "log(a) ~ b", "input").open("a,b\n1.5,2\n2,5\n4,4\n")
    assert app.state.model.formula == "log(a) ~ b"
    assert app.open("p,q\n1.5,2\n2,5\n4,4\n").state.model.formula == "q ~ p"


def test_a_file_opened_after_a_cancelled_download_is_saved_as_the_users_own():
    host = MemoryHost()
    host.fetch = lambda url, most_bytes: None
    app = App(host=host, data="slow.csv", formula="u ~ v").send("open.downloading", "0.5", "reply")
    app.send("cancel").open("a,b\n1.5,2\n2,5\n4,4\n")
    assert app.state.data.work in host.stored
    assert app.state.model.formula == "b ~ a"


@pytest.mark.parametrize(
    "choice",
    [
        {"name": "open.file", "value": "own.csv", "payload": b"speed,dist\n1.5,2\n2,5\n4,4\n"},
        {"name": "open.text", "value": "speed,dist\n1.5,2\n2,5\n4,4\n"},
        {"name": "open.example", "value": "example:cars"},
    ],
)
def test_data_opened_during_a_download_is_saved_and_not_replaced(choice):
    host = MemoryHost()
    host.fetch = lambda url, most_bytes: None
    app = App(host=host, data="slow.csv", formula="u ~ v").send("open.downloading", "0.5", "reply")
    app.send(**choice).send("open.downloading", "0.9", "reply")
    app.send("open.download", "slow.csv", payload=b"v,u\n1.5,2\n2,5\n4,4\n")
    assert app.state.model.formula == "dist ~ speed"
    assert app.state.data.work in host.stored
    assert "Downloading" not in app.text


def test_getting_ready_for_a_file_changes_nothing_on_the_page():
    app = App(example="cars").open(b"%PDF-1.4\n")
    state, text = app.state, app.text
    app.send("open.choosing", kind="reply")
    assert (app.state, app.text) == (state, text)

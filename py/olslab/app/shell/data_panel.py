"""The side panel's choice of data."""

import htpy as h
from markupsafe import Markup

from olslab.app.page import Page
from olslab.app.widgets.controls import button, file_button, option_list
from olslab.app.widgets.memory import remembered
from olslab.data.examples import EXAMPLES

_MOST_RECENT = 6


def data_panel(page: Page) -> h.Node:
    data = page.state.data
    if page.state.locked:
        return h.section[h.h2["Data"], h.p[data.name]]
    others = page.session.autosave.others(data.work)
    own = (
        {}
        if data.is_bundled
        else {f"work:{data.work}": data.name + " (edited)" * bool(data.example)}
    )
    own |= {f"work:{each.work}": f"{each.name}, {each.when}" for each in others[:_MOST_RECENT]}
    chosen = f"example:{data.example}" if data.is_bundled else f"work:{data.work}"
    return _chooser(f"{option_list(own, chosen)}", chosen)


@remembered
def _chooser(own_options: str, chosen: str) -> h.Element:
    examples = {f"example:{key}": f"{key}: {each.title}" for key, each in EXAMPLES.items()}
    return h.section[
        h.h2["Data"],
        h.select("#data-set", name="open.example", aria_label="Data set")[
            own_options and h.optgroup(label="Your data")[Markup(own_options)],
            h.optgroup(label="Examples")[option_list(examples, chosen)],
        ],
        h.div(".controls")[
            file_button("open.file", "Open file"),
            button("dialog", "Paste", "paste"),
            button("open.empty", "Type"),
        ],
    ]

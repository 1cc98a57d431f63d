"""Use the page for many rounds, and count what it holds afterwards."""

from harness.pages import run_python

# Each round refits and changes view. The first rounds load the views.
ROUNDS = """async ([first, last]) => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const views = ["fit", "surface", "diagnose", "predict", "compare", "data"];
    for (let round = first; round < last; round++) {
        const formula = document.querySelector("[name='model.formula']");
        formula.value = `Volume ~ I(Girth + ${round})`;
        formula.dispatchEvent(new Event("input", { bubbles: true }));
        const view = views[round % views.length];
        document.getElementById(`tab-${view}`).click();
        const undrawn = ".plot > .sketch, .plot:not(:has(svg)), [data-stale]";
        do await frame();
        while (!document.getElementById(`view-${view}`) || document.querySelector(undrawn));
    }
}"""
PYTHON_OBJECTS = """
    import gc
    from olslab.app.bridge import session
    gc.collect()
    len(gc.get_objects()), len(session.history.past)
"""
COUNT_CONTEXTS = """() => {
    const original = HTMLCanvasElement.prototype.getContext;
    globalThis.contexts = new Set();
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        const context = original.call(this, kind, ...rest);
        if (context && kind.includes("webgl")) contexts.add(context);
        return context;
    };
}"""


def held_after(page, first, last):
    """Counts after rounds `first` to `last`. Both should be multiples of six, to end alike."""
    if first == 0:
        page.evaluate(COUNT_CONTEXTS)
    page.evaluate(ROUNDS, [first, last])
    contexts = page.evaluate("""() => {
        for (const each of contexts) if (each.isContextLost()) contexts.delete(each);
        return contexts.size;
    }""")
    objects, steps = run_python(page, PYTHON_OBJECTS)
    tools = page.context.new_cdp_session(page)
    for _ in range(3):
        tools.send("HeapProfiler.collectGarbage")
    counters = tools.send("Memory.getDOMCounters")
    return {
        "WebGL contexts": contexts,
        "listeners": counters["jsEventListeners"],
        "nodes": counters["nodes"],
        "JavaScript kB": round(tools.send("Runtime.getHeapUsage")["usedSize"] / 1000),
        "Python kB": page.evaluate("() => olslabPython._module.HEAPU8.length") // 1000,
        "Python objects": objects,
        "undo steps": steps,
    }

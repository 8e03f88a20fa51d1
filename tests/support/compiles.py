"""Made-up traces in the shape that clang -ftime-trace writes."""


def scope(name, start, duration, detail=None):
    event = {"pid": 1, "tid": 1, "ph": "X", "ts": start, "dur": duration, "name": name}
    return event if detail is None else {**event, "args": {"detail": detail}}


def compile_trace(duration, *scopes):
    total = {**scope("Total ExecuteCompiler", 0, duration), "tid": 2,
             "args": {"count": 1, "avg ms": duration // 1000}}
    return {"traceEvents": [*scopes, scope("ExecuteCompiler", 0, duration), total]}

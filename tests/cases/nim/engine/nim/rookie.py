def decide(view, chance):
    yield
    return view.choices()[0], "One at a time"

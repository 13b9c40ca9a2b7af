from hypothesis import strategies as st

JUNK = st.sampled_from([None, True, -1, 0, 1, 99, 10**30, 0.5, "", "Ada", "AS", [], [0], {}])


def spoilt(body, data):
    """JSON with one value, at any depth, replaced or taken out."""
    parent = body
    while True:
        key = data.draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (
            isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 4))
        ):
            break
        parent = parent[key]
    if data.draw(st.integers(0, 3)):
        parent[key] = data.draw(JUNK)
    else:
        del parent[key]
    return body

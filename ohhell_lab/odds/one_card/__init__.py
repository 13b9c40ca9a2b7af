"""The one-card round, counted exactly, one bidder after another.

`chance` takes the question. `held` counts an ordinary round and `blind` a blind one. Both ask
`best_bid` what an earlier bidder would do, and `held` has its deals counted by `dealing`.
"""

import re
from pathlib import Path

import ohhell_lab as oh


def check_the_leader_s_miss(text):
    pad = text.run("pad = oh.ScorePad(").value
    first, second = (scored.points for scored in pad.night.scores[:2])
    assert "Bo leads after the first round" in text.prose
    assert max(first, key=first.get) == "Bo"
    missed_by = pad.rounds[1].won["Bo"] - pad.rounds[1].bids["Bo"]
    text.says("missing by {} in the second costs {} points", missed_by, -second["Bo"])


def check_that_every_tap_is_saved_where_it_says(text):
    assert "in the folder `club-nights`" in text.prose
    panel = oh.score_pad()
    panel.do(
        "start",
        players="3",
        **{f"name{seat}": name for seat, name in enumerate(["Ada", "Bo", "Cy"])},
    )
    assert Path(panel.pad.file).parent.name == "club-nights"


def check_the_entry_of_a_sheet(text):
    (entry,) = re.findall(r"entries such as `(\d/\d)`", text.prose)
    text.figures("entries such as `{}`")
    Path("night.csv").write_text(f"Player,3\nAda,{entry}\nBo,1/1\nCy,1/1\n", "utf-8")
    (pad,) = oh.read_scores("night.csv")
    assert f"{pad.rounds[0].bids['Ada']}/{pad.rounds[0].won['Ada']}" == entry

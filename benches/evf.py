"""Print the 3BV, time and outcome that ms_toollib finds in EVF files, a JSON line each.

pip install ms-toollib==1.5.20
python benches/evf.py FILE...

The engine's tests run this to check the EVF that Flagstone writes.
"""

from __future__ import annotations

import json
import sys

import ms_toollib


def figures(path: str) -> dict[str, int | bool]:
    video = ms_toollib.EvfVideo(path)
    video.parse()
    video.analyse()
    return {
        "bbbv": ms_toollib.cal_bbbv(video.board),
        "stated_ms": round(video.rtime * 1000),
        "played_ms": round(video.video_end_time * 1000),
        "won": video.is_completed,
    }


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(json.dumps(figures(argument)), flush=True)

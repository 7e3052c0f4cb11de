"""The desk's entry point: the page asks for each job by name."""

from __future__ import annotations

import json
from collections.abc import Callable

from engine import Refused
from sim.errors import BadInput
from sim.web.desk.arrivals import examine, examine_backup, make_backup, restore, take_up
from sim.web.desk.matches import count_matches, describe_match, retell_match, write_record

_JOBS: dict[str, Callable[..., object]] = {
    "examine": examine,
    "examine backup": examine_backup,
    "make backup": make_backup,
    "restore": restore,
    "take up": take_up,
    "count matches": count_matches,
    "describe match": describe_match,
    "retell match": retell_match,
    "write record": write_record,
}


def do(job: str, arguments: str) -> str:
    """Do a job, given its arguments in JSON. Return JSON of its `result`, or of its `refusal`."""
    try:
        return json.dumps({"result": _JOBS[job](*json.loads(arguments))})
    except (BadInput, Refused) as refusal:
        return json.dumps({"refusal": str(refusal)})

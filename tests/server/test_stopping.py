import signal
import subprocess
import sys

import pytest

# Windows gives Ctrl+C to a thread of its own, which leaves the loop asleep. So does this.
SERVER = """
import asyncio, signal, sys, threading
from ohhell_lab.server.network import Audience
from ohhell_lab.server.serving import Server

def interrupt():
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)

press_ctrl_c = threading.Timer(0.5, interrupt).start

async def start():
    if sys.argv[1] == "starting":
        press_ctrl_c()
        await asyncio.Event().wait()

server = Server(Audience(port=0))
server.workers.start = start
sys.exit(server.serve(press_ctrl_c))
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="it imitates Windows")
@pytest.mark.parametrize("stage", ["starting", "serving"])
def test_ctrl_c_stops_a_server_whose_loop_it_does_not_wake(stage):
    done = subprocess.run([sys.executable, "-c", SERVER, stage], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")

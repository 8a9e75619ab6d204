import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from support.driver import ROOT


def python(plugin, project, code, *args):
    env = {**plugin.env, "PYTHONPATH": str(ROOT / "scripts")}
    return subprocess.Popen(
        [sys.executable, "-c", code, *args], cwd=project, env=env, stdout=subprocess.PIPE, text=True
    )


def test_threads_and_processes_lose_nothing_even_on_first_run(memory, plugin, project):
    code = "from myerror import Memory\nfor _ in range(8): Memory().record_failure('wrong', model='m')"
    others = [python(plugin, project, code) for _ in range(3)]
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda _: memory.record_failure("wrong", model="m"), range(24)))
    assert [(other.communicate()[0], other.returncode) for other in others] == [("", 0)] * 3
    (record,) = memory.best_model().models
    assert (ids, record.tasks, record.failures) == ({"CAND-0001"}, 48, 48)


def test_a_receipt_counts_once_whoever_reports_it(memory, lesson, plugin, project):
    receipt = memory.advise("money floats", model="m").receipt
    code = "import sys, myerror; print(myerror.Memory().report(sys.argv[1], success=False, harmed=[1]).counted)"
    others = [python(plugin, project, code, receipt) for _ in range(3)]
    assert sorted(other.communicate()[0] for other in others) == ["False\n", "False\n", "True\n"]
    assert not memory.report(receipt, success=True, helped=[lesson])
    assert (memory.lessons()[0].confidence, memory.best_model().models[0].tasks) == (0.8, 1)


def test_a_fork_beside_a_busy_thread_can_use_the_store(memory, plugin, project):
    code = """
import os, signal, threading
from myerror import Memory
memory = Memory()
busy = threading.Thread(target=lambda: [memory.record_success(model="m") for _ in range(20)])
busy.start()
for _ in range(4):
    if not os.fork():
        signal.alarm(30)
        memory.record_success(model="m")
        os._exit(0)
    os.wait()
busy.join()
"""
    python(plugin, project, code).communicate()
    assert memory.best_model().models[0].tasks == 24


def test_importing_the_package_loads_nothing_else(plugin, project):
    code = "import sys; before = set(sys.modules); import myerror; print(*set(sys.modules) - before)"
    assert python(plugin, project, code).communicate()[0] == "myerror\n"

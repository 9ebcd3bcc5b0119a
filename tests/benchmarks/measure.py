import statistics
import time

from tests.support import servers

EXPERT = servers.ROOT / "tests/benchmarks/expert_page.py"


def median_ms(task, repeats=7):
    """`task` is given the number of the repeat, so that it can avoid asking the same thing twice."""
    times = []
    for repeat in range(repeats):
        start = time.perf_counter()
        task(repeat)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def heading(text):
    print(f"\n{text}\n{'-' * len(text)}", flush=True)


def line(label, text):
    print(f"  {label:<44}{text}", flush=True)


def ratio(label, ours, baseline, target):
    speedup = baseline / ours
    line(
        label, f"{ours:9.2f} ms against {baseline:9.2f} ms: {speedup:6.2f}×  {verdict(speedup >= target, f'{target}×')}"
    )


def verdict(met, target):
    return f"(target {target}: {'met' if met else 'MISSED'})"

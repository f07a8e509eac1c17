"""The thread pool. Work runs in order of priority; results are handled on the main thread."""

import heapq
import itertools
import queue
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")
_PLENTY, _BATCH_SECONDS = 16, 0.008


class Job(Generic[Result]):
    """`handle` is given the job once it has a `result` or an `error`."""

    result: Result

    def __init__(self, work: Callable[[], Result], handle: Callable[["Job[Result]"], None]):
        self.work, self.handle = work, handle
        self.error: BaseException | None = None
        self.cancelled = False

    def cancel(self) -> None:
        """It will not start if it has not yet, and its result will not be handled."""
        self.cancelled = True


class JobPool:
    def __init__(self, workers: int) -> None:
        self.unfinished = 0
        self._waiting: list[tuple[float, int, Job[Any]]] = []
        self._waiting_lock = threading.Lock()
        self._order = itertools.count()
        self._finished: queue.SimpleQueue[Job[Any]] = queue.SimpleQueue()
        self._calls: queue.SimpleQueue[bool] = queue.SimpleQueue()  # true for a job, false to stop
        self._workers = 0
        self._threads: list[threading.Thread] = []
        self.resize(workers)

    def submit(self, job: Job[Result], priority: float) -> Job[Result]:
        """The lowest priority runs first."""
        self.unfinished += 1
        with self._waiting_lock:
            heapq.heappush(self._waiting, (priority, next(self._order), job))
        self._calls.put(True)
        return job

    def collect(self, seconds: float) -> None:
        """Handles finished jobs, until there are none or the time is up."""
        deadline = time.perf_counter() + seconds
        while not self._finished.empty():
            self.wait()
            if time.perf_counter() > deadline:
                return

    def wait(self) -> None:
        """Waits for one job to finish, if any is unfinished, and handles it."""
        # With plenty queued, results are taken in batches: each waking costs a worker its core.
        if self.unfinished > _PLENTY * self._workers and self._finished.empty():
            time.sleep(_BATCH_SECONDS)
        if self.unfinished:
            job = self._finished.get()
            self.unfinished -= 1
            if not job.cancelled:
                job.handle(job)

    def resize(self, workers: int) -> None:
        for _ in range(self._workers, workers):
            self._threads.append(threading.Thread(target=self._work, name="worker", daemon=True))
            self._threads[-1].start()
        for _ in range(workers, self._workers):
            self._calls.put(False)
        self._workers = workers

    def close(self) -> None:
        with self._waiting_lock:
            for _, _, job in self._waiting:
                job.cancel()
        self.resize(0)
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while self._calls.get():
            self._run_most_urgent()

    def _run_most_urgent(self) -> None:
        with self._waiting_lock:
            job = heapq.heappop(self._waiting)[-1]
        try:
            if not job.cancelled:
                job.result = job.work()
        except BaseException as error:
            job.error = error
        self._finished.put(job)

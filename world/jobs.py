"""The thread pool. Work runs in order of priority; results are handled on the main thread."""

import heapq
import itertools
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class Job(Generic[Result]):
    def __init__(self, work: Callable[[], Result], handle: Callable[[Future[Result]], None]):
        self.work, self.handle = work, handle
        self.outcome: Future[Result] = Future()
        self.cancelled = False

    def cancel(self) -> None:
        """It will not start if it has not yet, and its result will not be handled."""
        self.cancelled = True


class Pool:
    def __init__(self, workers: int) -> None:
        self.unfinished = 0
        self._workers, self._threads = workers, ThreadPoolExecutor(workers, "worker")
        self._waiting: list[tuple[float, int, Job[Any]]] = []
        self._waiting_lock = threading.Lock()
        self._order = itertools.count()
        self._finished: queue.SimpleQueue[Job[Any]] = queue.SimpleQueue()

    def submit(self, job: Job[Result], priority: float) -> Job[Result]:
        """The lowest priority runs first."""
        self.unfinished += 1
        with self._waiting_lock:
            heapq.heappush(self._waiting, (priority, next(self._order), job))
        self._threads.submit(self._run_most_urgent)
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
        if self.unfinished:
            job = self._finished.get()
            self.unfinished -= 1
            if not job.cancelled:
                job.handle(job.outcome)

    def resize(self, workers: int) -> None:
        if workers != self._workers:
            self._threads.shutdown()
            self._workers, self._threads = workers, ThreadPoolExecutor(workers, "worker")

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _run_most_urgent(self) -> None:
        with self._waiting_lock:
            job = heapq.heappop(self._waiting)[-1]
        try:
            if not job.cancelled:
                job.outcome.set_result(job.work())
        except BaseException as error:
            job.outcome.set_exception(error)
        self._finished.put(job)

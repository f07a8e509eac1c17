"""The thread pool. Work runs in order of priority; results are handled on the main thread."""

import contextlib
import heapq
import itertools
import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")
_BACKLOG_PER_WORKER = 16  # with more jobs than this unfinished, results are taken in batches
_BATCH_SECONDS = 0.008


class Job(Generic[Result]):
    """A piece of work for a worker thread, with a callback for the main thread.

    `handle` is given the job once it has a `result` or an `error`.
    """

    result: Result

    def __init__(self, work: Callable[[], Result], handle: Callable[["Job[Result]"], None]):
        self.work = work
        self.handle = handle
        self.error: BaseException | None = None
        self.cancelled = False

    def cancel(self) -> None:
        """Keeps the job from starting, if it has not yet, and its result from being handled."""
        self.cancelled = True


class JobPool:
    """Worker threads that run jobs in order of priority."""

    def __init__(self, workers: int) -> None:
        self.unfinished = 0
        self._waiting: list[tuple[float, int, Job[Any]]] = []
        self._waiting_lock = threading.Lock()
        self._order = itertools.count()
        self._finished: queue.SimpleQueue[Job[Any]] = queue.SimpleQueue()
        # Each item wakes one worker: True to run a job, False to stop.
        self._wakeups: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._workers = 0
        self._threads: list[threading.Thread] = []
        self.resize(workers)

    def submit(self, job: Job[Result], priority: float) -> Job[Result]:
        """Queues a job. The lowest `priority` runs first."""
        self.unfinished += 1
        with self._waiting_lock:
            heapq.heappush(self._waiting, (priority, next(self._order), job))
        self._wakeups.put(True)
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
        # Each time this thread wakes, a worker loses its core, so let a backlog's results pile up.
        if self.unfinished > _BACKLOG_PER_WORKER * self._workers and self._finished.empty():
            time.sleep(_BATCH_SECONDS)
        if self.unfinished:
            job = self._finished.get()
            self.unfinished -= 1
            if not job.cancelled:
                job.handle(job)

    def resize(self, workers: int) -> None:
        """Starts or stops threads until there are `workers` of them."""
        for _ in range(self._workers, workers):
            self._threads = [thread for thread in self._threads if thread.is_alive()]
            thread = threading.Thread(target=self._work, name="worker", daemon=True)
            self._threads.append(thread)
            thread.start()
        for _ in range(workers, self._workers):
            self._wakeups.put(False)
        self._workers = workers

    @contextlib.contextmanager
    def hurrying(self) -> Iterator[None]:
        """Adds a worker within a `with` block, in which the main thread will mostly wait."""
        workers = self._workers
        self.resize(workers + 1)
        try:
            yield
        finally:
            self.resize(min(workers, self._workers))

    def close(self) -> None:
        """Cancels the jobs that have not started, and waits for the threads to end."""
        with self._waiting_lock:
            for _, _, job in self._waiting:
                job.cancel()
        self.resize(0)
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while self._wakeups.get():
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

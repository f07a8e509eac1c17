"""The ways in which this system asks a program to stop. Each is a function of the process."""

import ctypes
import signal
import sys
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LPARAM, LPVOID
from functools import partial

_WM_QUERYENDSESSION, _WM_ENDSESSION = 0x11, 0x16
_TIMEOUT_MILLISECONDS = 60_000


def _send_signal(number, process):
    process.send_signal(number)


def _heed_signals():
    """The tests may run under nohup, or in the background."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def _send_console_event(event, process):
    """Runs the process's handlers on a new thread, as a console does, and waits for them."""
    kernel32 = ctypes.WinDLL("kernel32")
    kernel32.CreateRemoteThread.restype = HANDLE
    handlers = ctypes.WinDLL("kernelbase").CtrlRoutine
    thread = kernel32.CreateRemoteThread(
        HANDLE(process._handle), None, LPVOID(0), handlers, LPVOID(event), 0, None
    )
    if thread:  # or the process has ended already
        assert kernel32.WaitForSingleObject(HANDLE(thread), _TIMEOUT_MILLISECONDS) == 0


def _close_console(process):
    _send_console_event(2, process)
    process.kill()


def _log_off(process):
    """Tells each of the process's windows, and ends it once they have all answered."""
    user32 = ctypes.WinDLL("user32")

    @ctypes.WINFUNCTYPE(BOOL, HWND, LPARAM)
    def tell(window, _):
        owner = DWORD()
        user32.GetWindowThreadProcessId(HWND(window), ctypes.byref(owner))
        if owner.value == process.pid:
            for message in (_WM_QUERYENDSESSION, _WM_ENDSESSION):
                user32.SendMessageW(HWND(window), message, LPVOID(1), LPVOID(0))
        return True

    user32.EnumWindows(tell, None)
    process.kill()


if sys.platform == "win32":
    KILLED = 1  # the exit status after `Popen.kill`
    STOPPABLE = {}  # options for `Popen`
    WAYS_TO_STOP = {
        "ctrl+c": partial(_send_console_event, 0),
        "ctrl+break": partial(_send_console_event, 1),
        "close": _close_console,
        "log off": _log_off,
    }
else:
    KILLED = -signal.SIGKILL
    STOPPABLE = {"preexec_fn": _heed_signals}
    WAYS_TO_STOP = {
        number.name: partial(_send_signal, number)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    }

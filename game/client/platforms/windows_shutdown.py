"""Saves when Windows is about to end the process: the console closes, a log off, a shutdown.

Windows sends no signal for these. It calls a handler, and ends the process once that returns.
"""

import ctypes
import signal
import sys
import threading
from ctypes.wintypes import (
    BOOL,
    DWORD,
    HANDLE,
    HWND,
    INT,
    LPARAM,
    LPCWSTR,
    LPVOID,
    MSG,
    UINT,
    WPARAM,
)

assert sys.platform == "win32"

_STD_INPUT_HANDLE = -10
_GWLP_WNDPROC = -4
_WM_ENDSESSION = 0x16
_RETRY_SECONDS = 0.1

_ConsoleHandler = ctypes.WINFUNCTYPE(BOOL, DWORD)
_WindowProcedure = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)

# Copies of our own, since pyglet declares other types on those in `ctypes.windll`.
_kernel32 = ctypes.WinDLL("kernel32")
_kernel32.GetStdHandle.restype = HANDLE
_kernel32.CancelIoEx.argtypes = [HANDLE, LPVOID]
_user32 = ctypes.WinDLL("user32")
_user32.CreateWindowExW.restype = HWND
_user32.CreateWindowExW.argtypes = [DWORD, LPCWSTR, LPCWSTR, DWORD, *[INT] * 4, *[HANDLE] * 4]
_user32.SetWindowLongPtrW.argtypes = [HWND, INT, _WindowProcedure]
_user32.DefWindowProcW.restype = LPARAM
_user32.DefWindowProcW.argtypes = [HWND, UINT, WPARAM, LPARAM]


def watch_for_shutdown() -> None:
    _kernel32.SetConsoleCtrlHandler(_on_console_event, True)
    threading.Thread(target=_run_hidden_window, name="shutdown", daemon=True).start()


def _interrupt_and_wait() -> None:
    """Interrupts the main thread as Ctrl+C does, and waits until it has saved and finished."""
    signal.raise_signal(signal.SIGINT)
    main = threading.main_thread()
    while main.is_alive():
        # On Windows a signal does not wake a script that is waiting for its next line.
        _kernel32.CancelIoEx(_kernel32.GetStdHandle(_STD_INPUT_HANDLE), None)
        main.join(_RETRY_SECONDS)


@_ConsoleHandler
def _on_console_event(event: int) -> bool:
    """Handles Ctrl+C, Ctrl+Break and the console's closing, on a thread that Windows starts."""
    _interrupt_and_wait()
    return True


@_WindowProcedure
def _on_message(window: int, message: int, is_ending: int, details: int) -> int:
    if message == _WM_ENDSESSION and is_ending:
        _interrupt_and_wait()
    return int(_user32.DefWindowProcW(window, message, is_ending, details))


def _run_hidden_window() -> None:
    """A program that has loaded user32.dll hears of a log off or a shutdown only in a window.

    This one has its own thread, so that it can wait while the main thread saves.
    """
    window = _user32.CreateWindowExW(0, "STATIC", "", 0, 0, 0, 0, 0, None, None, None, None)
    _user32.SetWindowLongPtrW(window, _GWLP_WNDPROC, _on_message)
    message = ctypes.byref(MSG())
    while _user32.GetMessageW(message, None, 0, 0) > 0:
        _user32.DispatchMessageW(message)

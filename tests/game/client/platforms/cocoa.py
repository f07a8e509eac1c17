"""pyglet's own macOS code, run over a mock of Cocoa. `Mac` plays the part of AppKit."""

import contextlib
import importlib
import re
import sys
import weakref
from types import SimpleNamespace
from unittest import mock

import pyglet

SHIFT, CONTROL, OPTION, COMMAND = (1 << bit for bit in range(17, 21))
# The key code of each left modifier, and its own bit in an event's flags.
_MODIFIER_KEYS = {SHIFT: (0x38, 2), CONTROL: (0x3B, 1), OPTION: (0x3A, 32), COMMAND: (0x37, 8)}
_CONSTANTS = {
    "NSAlphaShiftKeyMask": 1 << 16,
    "NSShiftKeyMask": SHIFT,
    "NSControlKeyMask": CONTROL,
    "NSAlternateKeyMask": OPTION,
    "NSCommandKeyMask": COMMAND,
    "NSFunctionKeyMask": 1 << 23,
    "NSLeftShiftKeyMask": _MODIFIER_KEYS[SHIFT][1],
    "NSLeftControlKeyMask": _MODIFIER_KEYS[CONTROL][1],
    "NSLeftAlternateKeyMask": _MODIFIER_KEYS[OPTION][1],
    "NSLeftCommandKeyMask": _MODIFIER_KEYS[COMMAND][1],
}
_RETINA_SCALE = 2


class Subclass:
    """Stands for pyglet's `ObjCSubclass`, and keeps each method as a plain function."""

    def __init__(self, superclass, name):
        self.methods = {}

    def method(self, encoding):
        return lambda function: self.methods.setdefault(function.__name__, function)

    classmethod = method


def _mock_cocoa():
    """Returns the modules to put in place of pyglet's bindings."""
    cocoa = mock.MagicMock(**_CONSTANTS, ObjCSubclass=Subclass, cfstring_to_string=str)
    cocoa.cocoapy = cocoa
    cocoa.__path__ = [f"{pyglet.__path__[0]}/libs/darwin"]  # for the real table of keys
    cocoa.__name__ = "pyglet.libs.darwin"
    cocoa.__spec__ = None
    cocoa.appkit._handle = 0
    cocoa.NSMakeRect = lambda *rect: mock.Mock(points=rect[2:])
    cocoa.ObjCClass = lambda name: mock.MagicMock(name=name)
    del cocoa.quartzkey
    return {"pyglet.libs.darwin": cocoa, "pyglet.libs.darwin.cocoapy": cocoa}


def _forget_back_end():
    for name in list(sys.modules):
        if re.match(r"pyglet\.\w+\.(cocoa|darwin)|voxelsea\.game\.client\.platforms\.", name):
            del sys.modules[name]


class Mac(contextlib.ExitStack):
    """The game's window on a Mac with a Retina screen, and the keyboard and mouse of its player."""

    def __init__(self):
        super().__init__()
        self._flags = 0
        self._import_back_end()
        screen = mock.MagicMock(width=1440, height=900, x=0, y=0)
        context = mock.MagicMock()
        context.config.screen = screen
        bounds = context._nscontext.view().convertRectToBacking_()
        bounds.size = SimpleNamespace(width=640 * _RETINA_SCALE, height=360 * _RETINA_SCALE)
        allocated = self._back_end.PygletWindow.alloc()
        self._new_window = allocated.initWithContentRect_styleMask_backing_defer_
        self._new_window().backingScaleFactor.return_value = _RETINA_SCALE
        parts = {"display": screen.display, "screen": screen, "config": context.config}
        self.window = self._macos.MacWindow(640, 360, context=context, **parts)
        self.callback(self.window.close)
        self._view = mock.MagicMock(_window=self.window)

    def _import_back_end(self):
        _forget_back_end()
        self.callback(_forget_back_end)
        sys.modules.update(_mock_cocoa())
        self._patch(pyglet.window.key, "MOD_ACCEL", pyglet.window.key.MOD_COMMAND)
        self._patch(pyglet.app, "windows", weakref.WeakSet())
        self._patch(pyglet.libs, "darwin", sys.modules["pyglet.libs.darwin"])
        with mock.patch("ctypes.c_void_p"), mock.patch("signal.signal"):
            self._back_end = importlib.import_module("pyglet.window.cocoa")
            loops = importlib.import_module("pyglet.app.cocoa")
            loops.NSApplication.sharedApplication().isRunning.return_value = False
            self.platform_loop = loops.CocoaPlatformEventLoop()
        application = self._back_end.NSApplication.sharedApplication()
        application.nextEventMatchingMask_untilDate_inMode_dequeue_.return_value = None
        self._patch(pyglet.app, "cocoa", loops)
        self._patch(pyglet.app, "platform_event_loop", self.platform_loop)
        self._patch(pyglet.app, "event_loop", loops.CocoaAlternateEventLoop())
        pyglet.app.event_loop.clock = pyglet.clock.Clock()
        self._patch(pyglet.window, "Window", self._back_end.CocoaWindow)
        self._patch(pyglet.window.Window, "_enable_event_queue", False)
        self._macos = importlib.import_module("voxelsea.game.client.platforms.macos")
        self._app_delegate = loops._AppDelegate_Implementation._AppDelegate.methods
        self._views = self._back_end.pyglet_view.PygletView_Implementation
        self._text_views = self._back_end.pyglet_textview.PygletTextView_Implementation

    def _patch(self, owner, name, value):
        self.enter_context(mock.patch.object(owner, name, value, create=True))

    def _event(self, **answers):
        answers["modifierFlags"] = self._flags
        return mock.Mock(**{f"{name}.return_value": value for name, value in answers.items()})

    def size_in_points(self):
        """The size of the last window that Cocoa was asked for."""
        return self._new_window.call_args.args[0].points

    def key_down(self, code, text, *, repeat=False):
        """The text view has the keyboard. It types first, and then passes the key to the view."""

        def interpret(_):
            if not self._flags & (COMMAND | CONTROL):
                self._text_views.insertText_(text_view, text)

        text_view = mock.Mock(_window=self.window, interpretKeyEvents_=interpret)
        text_view.performKeyEquivalent_.return_value = False
        text_view.nextResponder().keyDown_ = lambda event: self._views.keyDown_(self._view, event)
        event = self._event(keyCode=code, charactersIgnoringModifiers=text, isARepeat=repeat)
        self._text_views.keyDown_(text_view, event)

    def key_up(self, code, text):
        if not self._flags & COMMAND:
            event = self._event(keyCode=code, charactersIgnoringModifiers=text)
            self._views.keyUp_(self._view, event)

    def tap(self, code, text):
        self.key_down(code, text)
        self.key_up(code, text)

    @contextlib.contextmanager
    def holding(self, modifier):
        code, left = _MODIFIER_KEYS[modifier]
        self._flags |= modifier | left
        self._views.flagsChanged_(self._view, self._event(keyCode=code))
        yield
        self._flags &= ~(modifier | left)
        self._views.flagsChanged_(self._view, self._event(keyCode=code))

    def mouse(self, method, right=0, down=0):
        """Calls one of the view's methods, such as `mouseMoved_`, with a motion in points."""
        getattr(self._views, method)(self._view, self._event(deltaX=right, deltaY=down))

    def ask_to_terminate(self):
        """What Cmd+Q does. Returns whether the process would end at once."""
        answer = self._app_delegate.get("applicationShouldTerminate_", lambda *_: 1)
        return answer(None, None) == 1

    def run_with(self, *steps):
        """Makes `NSApp.run` call each step and then the timer, until it is stopped."""
        application = self.platform_loop.NSApp

        def run():
            for step in steps:
                for callback in (step, self.platform_loop.nsapp_step):
                    with contextlib.suppress(Exception):  # as ctypes does
                        callback()
                    if application.stop_.called:
                        return
            raise AssertionError("the loop did not stop")

        application.run = run

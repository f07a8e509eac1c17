"""The limits of the protocol, which docs/protocol.md states. Whoever passes one is dropped."""

# Before login
LOGIN_SECONDS = 5.0  # from connecting, with the TLS handshake
LONGEST_LOGIN = 1024  # bytes of the one frame that may be sent
MOST_STRANGERS = 32  # connections at once. The oldest makes way for a new one
MOST_NEWCOMERS = 200  # names that one invite lets in, while the server runs

# From a guest
LONGEST_GUEST_FRAME = 32 << 10
MOST_WAITING_MESSAGES = 256
MESSAGES_PER_TICK, MESSAGE_BURST = 10, 200  # that the server takes. The rest wait
INPUT_BURST = 20  # `Act`s that may make up for ticks with none. There is one more for each tick
SECONDS_PER_TICK = 0.005  # of the server's time, after which the rest wait
MOST_WAITING_TASKS = 64  # commands and requests that wait for columns or ticks
MOST_KEYS = 1024  # columns in one message
MOST_WATCHED = 16_384

# To a guest
MOST_UNSENT = 32 << 20  # bytes, and so also the longest frame
LARGEST_ADDITIONS = 16 << 20
PING_SECONDS = 2.0
SILENCE_SECONDS = 20.0  # without a `Pong`; or for the guest, without a byte

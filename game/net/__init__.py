"""Playing together over a network: what crosses it, the server, and the guest."""

"""The requests that go into the simulation, and the events that come out."""

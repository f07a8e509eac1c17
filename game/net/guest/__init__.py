"""The end that joins: a replica of the world, in which the guest's own actions are predicted."""

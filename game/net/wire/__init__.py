"""What both ends share: messages, their frames, invites and identities."""

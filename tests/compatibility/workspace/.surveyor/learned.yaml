# The lessons that were promoted. They change what Surveyor does, so commit this file and review it like code.
# Delete an entry to take it back. Comments are not kept.
version: 1
lessons:
  L-d5e5e6:
    avoid: billing

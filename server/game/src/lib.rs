//! The rules and the prose: (world, player, input, now) to a reply, changes and signs for others. No I/O.

//! The host: listeners, connections, accounts, the store, presence, administration and the command line.

//! Tests against a real relay, Postgres and localnet, through real sockets.

mod typescript;

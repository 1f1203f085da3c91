//! What `GET /metrics` reports.

use prometheus_client::{
    metrics::{counter::Counter, gauge::Gauge},
    registry::Registry,
};

macro_rules! metrics {
    ($($name:ident: $kind:ident $help:literal,)*) => {
        #[derive(Default)]
        pub struct Metrics {
            $(pub $name: $kind,)*
        }

        impl Metrics {
            pub fn text(&self) -> String {
                let (mut registry, mut text) = (Registry::with_prefix("selda"), String::new());
                $(registry.register(stringify!($name), $help, self.$name.clone());)*
                prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes every write");
                text
            }
        }
    };
}

metrics! {
    sockets: Gauge "Open WebSockets",
    sessions: Gauge "Signed-in players, with those whose seat is being held",
    rooms: Gauge "Open rooms",
    ticks: Counter "Room ticks",
    late_ticks: Counter "Ticks that ran a whole tick late, or not at all",
    refusals: Counter "Frames that were refused",
    rewards: Counter "Rewards saved",
    signing: Gauge "1 while the database agrees with the chain, so that vouchers are signed",
}

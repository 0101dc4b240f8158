//! `web`: the browser app.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use kempelen_core::{Error, Result, quoted};
use kempelen_session::Registry;
use kempelen_web::{Options, Server};

use crate::args::Web;
use crate::output::print;

/// An IP address or a name, with a port or else a free one.
fn socket(text: &str) -> Result<SocketAddr> {
    let bare = text.parse::<IpAddr>().ok().map(|address| SocketAddr::new(address, 0));
    let named = || match text.contains(':') {
        true => text.to_socket_addrs().ok()?.next(),
        // Digits alone were meant as a port, and would be read as an address.
        false if text.parse::<u64>().is_ok() => None,
        false => (text, 0).to_socket_addrs().ok()?.next(),
    };
    bare.or_else(named).ok_or_else(|| {
        Error::input(format!(
            "--listen: {} is not an address such as 192.168.1.5 or 192.168.1.5:1771",
            quoted(text)
        ))
    })
}

pub fn web(registry: Registry, args: &Web, json: bool) -> Result<()> {
    let mut options = Options::default();
    (options.port, options.data, options.stores) = (args.port, args.data.clone(), args.db.clone());
    options.trainings.clone_from(&args.training);
    options.lessons.clone_from(&args.lessons);
    options.listen = args.listen.as_deref().map(socket).transpose()?;
    args.agent
        .iter()
        .try_for_each(|text| options.guests.add(text))
        .map_err(|error| error.at("--agent"))?;
    let server = Server::bind(registry, &options)?;
    let address = server.address();
    print(&if json {
        format!(
            "{}\n",
            serde_json::json!({ "address": address, "seats_address": server.seats_address() })
        )
    } else {
        format!("{address}\n")
    })?;
    let opened = !args.no_open && open::that_detached(&address).is_ok();
    if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        let advice =
            if opened { "Kempelen is in your browser." } else { "Open that address in a browser." };
        eprintln!("{advice} Games save themselves; Ctrl-C stops the server.");
        if let Some(address) = server.seats_address() {
            eprintln!("Seats' links are served at {address}. Open a game, and press Seat links.");
        }
    }
    server.run()
}

//! A mail header's display name breaks on CR LF. Shows the harness's report, and exits 0 once it has.

use hegel::generators::{regex, text};

#[derive(Debug, PartialEq)]
struct Mailbox {
    name: String,
    address: String,
}

/// The bug: CR LF is written as it is, and a reader takes it for a folded line.
fn write(mailbox: &Mailbox) -> String {
    format!("{} <{}>", mailbox.name, mailbox.address)
}

fn read(header: &str) -> Mailbox {
    let unfolded = header.replace("\r\n", "");
    let (name, address) = unfolded.rsplit_once(" <").unwrap_or_default();
    Mailbox { name: name.into(), address: address.trim_end_matches('>').into() }
}

fn round_trip() {
    hegel::Check::new().settings(|settings| settings.test_cases(1000)).run(|tc| {
        let name = tc.draw("name", text(..));
        let address = tc.draw("address", regex(r"[a-z]+@[a-z]+\.org"));
        let mailbox = Mailbox { name, address };
        tc.note(format_args!("header: {:?}", write(&mailbox)));
        assert_eq!(read(&write(&mailbox)), mailbox);
    });
}

fn main() {
    assert!(std::panic::catch_unwind(round_trip).is_err(), "the planted bug was not found");
}

//! Starting and ending: ports, programs, the data folder and the parent.

use std::{fs, net::TcpListener, process::Stdio, thread};

use solana_loader_v3_interface::{get_program_data_address, state::UpgradeableLoaderState as State};
use solana_program::{instruction::Instruction, pubkey::Pubkey};
use tempfile::tempdir;

use crate::chain::{Chain, command, eventually, programs};

const SELDA: Pubkey = Pubkey::from_str_const("Se1da11111111111111111111111111111111111111");
const TOKEN_METADATA: Pubkey = Pubkey::from_str_const("metaqbxxUerdq28cj1RbAWkYQm3ybzjb6a8bt518x1s");

#[test]
fn both_programs_run_and_ours_has_the_given_upgrade_authority() {
    let (data, authority) = (tempdir().unwrap(), Pubkey::new_unique());
    let chain = Chain::from(command(data.path()).args(["--port", "0", "--authority", &authority.to_string()]));
    let stored = chain.rpc.get_account_data(&get_program_data_address(&SELDA)).unwrap();
    let (state, code) = stored.split_at(State::size_of_programdata_metadata());
    let expected = State::ProgramData { slot: 0, upgrade_authority_address: Some(authority) };
    assert_eq!(bincode::deserialize::<State>(state).unwrap(), expected);
    assert!(code == fs::read(programs().join("selda.so")).unwrap());

    let payer = chain.wallet();
    for program in [SELDA, TOKEN_METADATA] {
        let unknown = chain.sign(&[Instruction::new_with_bytes(program, &[255; 8], vec![])], &[&payer]);
        let outcome = chain.rpc.simulate_transaction(&unknown).unwrap().value;
        assert!(outcome.err.is_some() && outcome.units_consumed > Some(0), "{outcome:?}");
    }
}

#[test]
fn two_nodes_that_want_one_port_get_a_pair_each() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let busy = taken.local_addr().unwrap().port();
    let start = |port: u16| {
        let data = tempdir().unwrap();
        (Chain::from(command(data.path()).args(["--port", &port.to_string()])), data)
    };
    let (moved, _data) = start(busy - 1);
    let wanted = moved.port();
    assert!(![busy - 1, busy].contains(&wanted));
    drop(moved);

    let [(first, _first), (second, _second)] =
        thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| start(wanted))).map(|thread| thread.join().unwrap()));
    assert!(first.port().abs_diff(second.port()) >= 2);
    assert_ne!(first.rpc.get_genesis_hash().unwrap(), second.rpc.get_genesis_hash().unwrap());
}

#[test]
fn a_node_keeps_its_folder_to_itself_and_ends_with_its_parent() {
    let data = tempdir().unwrap();
    let mut chain = Chain::start(data.path(), 400);
    let mut second = command(data.path()).args(["--port", "0"]).stderr(Stdio::piped()).spawn().unwrap();
    let _open = second.stdin.take();
    let refused = second.wait_with_output().unwrap();
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("another localnet is running"));

    drop(chain.child.stdin.take());
    eventually(|| chain.child.try_wait().unwrap().is_some());
}

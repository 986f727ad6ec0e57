//! The `cardwright` binary.

fn main() -> std::process::ExitCode {
    // No Windows shell expands `league/*.txt`, so there `wild` does.
    cardwright::run(wild::args_os())
}

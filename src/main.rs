//! The `rollcast` command.

fn main() -> std::process::ExitCode {
    rollcast::command_line()
}

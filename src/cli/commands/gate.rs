//! The end of a command with `--sprt`.

use std::io::ErrorKind;

use crate::cli::Result;
use crate::cli::outputs::Outputs;
use crate::cli::reports::pairs;
use crate::cli::terminal::tell;
use crate::results::gate::Standing;
use crate::stats::Decision;

/// The exit status. A reader who has left does not change a verdict, and a table on standard output
/// does not hide it.
pub(super) fn status(
    delivered: Result<()>,
    standing: Option<&Standing>,
    outputs: &Outputs,
) -> Result<u8> {
    let Some(standing) = standing else { return delivered.map(|()| 0) };
    if !outputs.leave_room_for_report() {
        tell(pairs::verdict(standing));
    }
    match (delivered, standing.decision) {
        (Err(failure), _) if !failure.is_io(ErrorKind::BrokenPipe) => Err(failure),
        (_, Some(Decision::High)) => Ok(0),
        (_, Some(Decision::Low)) => Ok(3),
        (_, None) => Ok(4),
    }
}

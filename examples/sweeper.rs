//! A strategy of one's own, against the built-in ones: `cargo run --release --example sweeper`.

use rollcast::Batch;
use rollcast::battleships::{Cell, Contender, Preset, Rules, Strategy, View};

/// Finishes any ship that it has hit, and otherwise sweeps the black cells of a chessboard.
struct Sweeper;

impl Strategy for Sweeper {
    fn aim(&mut self, view: &View) -> Cell {
        let mut beside_hits = view.open_hits().flat_map(|Cell { row, column }| {
            let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            [(above, column), (row + 1, column), (row, left), (row, column + 1)]
                .map(|(row, column)| Cell { row, column })
        });
        beside_hits
            .find(|&cell| view.is_possible(cell))
            .or_else(|| view.possible().find(|cell| (cell.row + cell.column) % 2 == 0))
            .or_else(|| view.possible().next())
            .expect("a ship is afloat")
    }
}

fn main() -> rollcast::Result<()> {
    let rivals = ["random", "hunt", "parity", "density"];
    let mut entered = vec![Contender::custom("sweeper", |_| Sweeper)?];
    for name in rivals {
        entered.push(Contender::builtin(name)?);
    }
    let results =
        Batch::new(100_000).seed(1).battleships(&Rules::preset(Preset::Lode), &entered)?;
    for name in rivals {
        let difference = results.difference("sweeper", name).expect("both took part");
        let interval = difference.interval.expect("there are many games");
        println!(
            "sweeper minus {name:8} {:+6.2} shots ({:+.2} to {:+.2})",
            difference.mean, interval.low, interval.high
        );
    }
    Ok(())
}

#[test]
fn it_finishes_a_ship_before_it_sweeps_on() -> rollcast::Result<()> {
    use rollcast::battleships::{Answer, Position};

    let mut position = Position::new(&Rules::default());
    let mut shots = Vec::new();
    for answer in
        [Answer::Miss, Answer::HIT, Answer::Miss, Answer::Miss, Answer::Miss, Answer::Miss]
    {
        let cell = Sweeper.aim(&position.view());
        position.hear(cell, answer)?;
        shots.push(cell.to_string());
    }
    assert_eq!(shots, ["a1", "a3", "b3", "a2", "a4", "a5"]);
    Ok(())
}

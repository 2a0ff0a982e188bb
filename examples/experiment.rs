//! A sweep, a gate and a review through the library: `cargo run --release --example experiment`.

use rollcast::battleships::{Contender, Preset, Rules};
use rollcast::{Batch, Report, Result};

fn main() -> Result<()> {
    let classic = Rules::preset(Preset::Classic);
    let hunters = [Contender::builtin("parity")?, Contender::builtin("density")?];

    // A sweep: both strategies on three sizes of board.
    let boards = [classic.clone().with_size(8)?, classic.clone(), classic.clone().with_size(12)?];
    let sweep = Batch::new(10_000).seed(1).sweep(boards).contenders(&hunters).play()?;
    println!("{}", sweep.text());

    // A gate: play until it is clear whether density gains half a shot over parity, or nothing.
    let run = Batch::default().seed(2).run(classic.clone()).contenders(&hunters);
    let gate = run.baseline("parity").gate(0.0, 0.5).play()?;
    println!("{}\n", gate.verdict);

    // A review: where each of them loses its shots.
    let review = Batch::new(100).seed(3).run(classic).contenders(&hunters).review().play()?;
    for estimate in &review.estimates {
        let (name, card) = (estimate.strategy(), estimate.review.as_ref());
        if let Some((name, lost)) = name.zip(card.and_then(|card| card.lost_searching)) {
            println!("{name} loses {lost:.2} shots a game in searching.");
        }
    }
    Ok(())
}
